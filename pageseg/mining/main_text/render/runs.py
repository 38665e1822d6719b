"""A chunk's runs, made ready to be written."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import quote, urljoin

from pageseg.mining.main_text.render.tree import Leaf
from pageseg.mining.outline import Outline, Run
from pageseg.mining.outline.model import LINE_BREAK

_SPACES = re.compile(r"\s+")
_UNSAFE_ADDRESS = re.compile(r"(?!https?:|mailto:)[^/?#]*:", re.IGNORECASE)


def base_of(outline: Outline) -> str:
    """What the page's relative addresses start from."""
    with suppress(ValueError):
        if not _UNSAFE_ADDRESS.match(base := urljoin(outline.url, outline.base.strip())):
            return base
    return outline.url


def runs_of(leaf: Leaf) -> Iterable[Run]:
    if leaf.runs:
        return leaf.runs
    return [run for line in leaf.text.split("\n") for run in (LINE_BREAK, Run(line))][1:]


def tidied(runs: Iterable[Run], base: str) -> list[Run]:
    """Neighbours of one style joined, white space collapsed, and addresses made absolute and harmless."""
    tidy: list[Run] = []
    for run in runs:
        if run == LINE_BREAK:
            _trim(tidy)
            tidy += [run] if tidy else []
            continue
        last = tidy[-1] if tidy else LINE_BREAK
        text, href = _SPACES.sub(" ", run.text), _address(run.href, base)
        if run.image:
            image = _address(run.image, base)
            # A picture that is loaded late often has a twin for browsers without scripts.
            tidy += [Run(text.strip(), (), href, image)] if image and image != last.image else []
            continue
        if not last.image and last.text[-1].isspace():
            text = text.lstrip()
        if text and not last.image and (last.styles, last.href) == (run.styles, href) and "math" not in run.styles:
            tidy[-1] = last._replace(text=last.text + text)
        elif text:
            tidy.append(Run(text, run.styles, href))
    _trim(tidy)
    return tidy


def _trim(runs: list[Run]) -> None:
    while runs and not runs[-1].image:
        last = runs.pop()
        if text := last.text.rstrip():
            runs.append(last._replace(text=text))
            return


def _address(address: str, base: str) -> str:
    if not address:
        return ""
    try:
        address = urljoin(base, address.strip())
    except ValueError:
        return ""
    return "" if _UNSAFE_ADDRESS.match(address) else quote(address, safe="%/:?#[]@!$&'*+,;=", errors="replace")
