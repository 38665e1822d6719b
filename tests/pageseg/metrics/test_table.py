import pytest

from pageseg.figures import format_figure
from pageseg.metrics.table import Name, Table
from tests.support.latex import typeset


@pytest.mark.parametrize(
    ("value", "printed"), [(0.0125, "0.013"), (0.0435, "0.044"), (-0.0001, "0.000"), (1e-17, "0.000"), (1, "1.000")]
)
def test_a_figure_is_rounded_as_its_digits_read(value, printed):
    assert format_figure(value) == printed


def test_only_a_p_value_is_shown_as_less_than_a_thousandth():
    assert [format_figure(value, ",", is_p_value=True) for value in (0.0005, 0.001)] == ["<0,001", "0,001"]


@pytest.mark.services
def test_every_character_of_a_name_compiles(tmp_path):
    letters = [*map(chr, range(0x250)), *"–—‘’“”…€α中😀\u200d\ufe0f\ufeff\ufffd\u2028\U0010ffff"]
    rows = [[Name("", f"{letter}x{letter * 2}", [letter])] for letter in letters]
    text = typeset(tmp_path, [Table(["name"], rows, notes=letters).to_latex()])
    for printed in ("[U+4E2D]x", "[U+1F600]x", "-x--", "[x[[", "%x%%", "<x<<", "|x||", "\\x\\\\", "{x{{"):
        assert printed in text


@pytest.mark.services
def test_a_document_may_print_the_characters_itself(tmp_path):
    preamble = r"\DeclareUnicodeCharacter{4E2D}{zhong}\newcommand{\mobchar}[2]{#2}"
    assert "zhong" in typeset(tmp_path, [Table(["name"], [["中"]]).to_latex()], preamble)
