"""Whether a page's HTML has the text that its layout shows."""

from heapq import nlargest

from pageseg.mining.outline.model import Outline

_COMPARED_TEXTS, _COMPARED_CHARACTERS = 50, 30
_LEAST_HELD = 0.75


def holds_most(written: Outline, shown: Outline) -> bool:
    """False for HTML that is not of the screenshot, such as the shell of a page that scripts fill."""
    everything = _squeezed(" ".join(chunk.text for chunk in written.chunks))
    longest = nlargest(_COMPARED_TEXTS, (chunk.text for chunk in shown.chunks), key=len)
    held = (text for text in longest if _squeezed(text)[:_COMPARED_CHARACTERS] in everything)
    return sum(map(len, held)) >= _LEAST_HELD * sum(map(len, longest))


def _squeezed(text: str) -> str:
    """A layout does not know where the spaces are."""
    return "".join(text.casefold().split())
