"""How a figure of an evaluation is printed, on a page, in LaTeX and in a terminal."""

from decimal import ROUND_HALF_UP, Decimal

NO_FIGURE = "–"
_STEP = Decimal("0.001")


def format_figure(value: float | None, decimal_mark: str = ".", *, is_p_value: bool = False) -> str:
    """Three decimals. It rounds the digits that a CSV file shows, as a reader of that file would."""
    if value is None:
        return NO_FIGURE
    if is_p_value and value < float(_STEP):
        return "<" + format_figure(float(_STEP), decimal_mark)
    # Adding 0 takes the sign from a negative figure that rounds to nothing.
    return str(Decimal(str(value)).quantize(_STEP, ROUND_HALF_UP) + 0).replace(".", decimal_mark)
