"""A page's content as text, Markdown or HTML."""

from collections.abc import Sequence

from pageseg.errors import InputError
from pageseg.mining.main_text.render.markdown import joined, markdown_blocks
from pageseg.mining.main_text.render.markup import as_html
from pageseg.mining.main_text.render.plain import as_text
from pageseg.mining.outline import Outline

FORMATS = ("text", "markdown", "html")


def render(outline: Outline, kept: Sequence[int], output: str = "text") -> str:
    """Links, emphasis and images appear where the outline was read with `formatting`."""
    if output == "text":
        return as_text(outline, kept)
    if output == "markdown":
        return joined(markdown_blocks(outline, kept))
    if output == "html":
        return as_html(outline, kept)
    raise InputError(f"There is no format {output!r}. Choose from {', '.join(FORMATS)}.")
