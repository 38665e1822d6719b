"""A page's content as text, Markdown or HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from urllib.parse import quote, urljoin

from pageseg.dom.elements import HEADINGS
from pageseg.errors import InputError
from pageseg.mining.outline import Chunk, Outline, Run

FORMATS = ("text", "markdown", "html")

_LEAVES = HEADINGS | {"pre", "td", "th", "li", "dt", "dd", "caption"}
_STRUCTURE = _LEAVES | {"ul", "ol", "dl", "blockquote", "table", "tr"}
_DEEPEST = 24
_SPACES = re.compile(r"\s+")
_UNSAFE_ADDRESS = re.compile(r"(?!https?:|mailto:)[^/?#]*:", re.IGNORECASE)
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_MARKDOWN_LINE_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[#+=-]))", re.MULTILINE)


def render(outline: Outline, kept: Sequence[int], output: str = "text") -> str:
    """Links, emphasis and images appear where the outline was read with `formatting`."""
    chunks = [outline.chunks[index] for index in kept]
    if output == "text":
        return "\n".join(chunk.text for chunk in chunks)
    if output == "markdown":
        return "".join(_markdown(outline, chunks)).strip()
    if output == "html":
        return "".join(_html(outline, chunks)).strip()
    raise InputError(f"There is no format {output!r}. Choose from {', '.join(FORMATS)}.")


def _nesting(outline: Outline, chunks: Sequence[Chunk]) -> Iterator[tuple[Chunk, tuple[int, ...]]]:
    """Each chunk with the lists, quotations and tables around it. A table that lays out the page is left out."""
    if not chunks:
        return
    regions = outline.regions
    laying_out = {regions[each.parent].parent for each in regions if each.tag == "td" and each.end - each.first > 3}
    around: list[tuple[int, ...]] = [()]
    for index, region in enumerate(regions[1:], 1):
        row = regions[region.parent] if region.tag in ("td", "th") else region
        table = row.parent if row.tag == "tr" else index
        outer = around[region.parent]
        is_kept = region.tag in _STRUCTURE and table not in laying_out and len(outer) < _DEEPEST
        around.append((*outer, index) if is_kept else outer)
    for chunk in chunks:
        yield chunk, around[chunk.region]


def _empty_cells_before(outline: Outline, cell: int) -> int:
    regions, count = outline.regions, 0
    while (each := regions[cell - count - 1]).parent == regions[cell].parent and each.first == each.end:
        count += 1
    return count


def _html(outline: Outline, chunks: Sequence[Chunk]) -> Iterator[str]:
    regions = outline.regions
    opened: tuple[int, ...] = ()
    for chunk, around in _nesting(outline, chunks):
        yield from (f"</{regions[index].tag}>\n" for index in reversed(opened) if index not in around)
        for index in around:
            if index not in opened:
                if regions[index].tag in ("td", "th"):
                    yield "<td></td>" * _empty_cells_before(outline, index)
                yield f"<{regions[index].tag}>"
        tags = [regions[index].tag for index in around]
        text = escape(chunk.text) if "pre" in tags else "".join(map(_html_run, _runs(chunk, outline.url))).strip()
        if tags and tags[-1] in _LEAVES:
            yield f"<br>{text}" if around[-1] in opened else text
        else:
            yield f"<p>{text}</p>\n"
        opened = around
    yield from (f"</{regions[index].tag}>\n" for index in reversed(opened))


def _html_run(run: Run) -> str:
    if run.image:
        return f'<img src="{escape(run.image)}" alt="{escape(run.text)}">'
    if run.styles == ("br",):
        return "<br>"
    text = escape(run.text, quote=False)
    for style in run.styles:
        text = f"<{style}>{text}</{style}>"
    return f'<a href="{escape(run.href)}">{text}</a>' if run.href else text


def _markdown(outline: Outline, chunks: Sequence[Chunk]) -> Iterator[str]:
    regions = outline.regions
    seen: set[int] = set()
    rows = groupby(
        _nesting(outline, chunks),
        key=lambda pair: next((index for index in pair[1] if regions[index].tag == "tr"), -1 - id(pair[0])),
    )
    for row, group in rows:
        members = list(group)
        chunk, around = members[0]
        if row >= 0:
            yield _markdown_row(outline, row, members, is_first=regions[row].parent not in seen)
            seen.update(around)
            continue
        first_line = other_lines = ""
        for index in around:
            if regions[index].tag == "blockquote":
                first_line, other_lines = first_line + "> ", other_lines + "> "
            elif regions[index].tag == "li":
                bullet = "1. " if regions[regions[index].parent].tag == "ol" else "- "
                first_line += " " * len(bullet) if index in seen else bullet
                other_lines += " " * len(bullet)
        tags = [regions[index].tag for index in around]
        if "pre" in tags:
            fence = "`" * max(3, _longest_ticks(chunk.text) + 1)
            text = f"{fence}\n{chunk.text}\n{fence}"
        elif tags and tags[-1] in HEADINGS:
            text = "#" * int(tags[-1][1]) + " " + _markdown_line(chunk, outline.url)
        else:
            text = _MARKDOWN_LINE_START.sub(r"\1\\", _markdown_text(chunk, outline.url))
        is_next_item = tags[-1:] == ["li"] and around[-1] not in seen and around[0] in seen
        seen.update(around)
        yield ("\n" if is_next_item else "\n\n") + first_line + text.replace("\n", "\n" + other_lines)


def _markdown_row(outline: Outline, row: int, members: list[tuple[Chunk, tuple[int, ...]]], *, is_first: bool) -> str:
    cells: list[str] = []
    for cell, parts in groupby(members, key=lambda pair: pair[1][pair[1].index(row) :][:2][-1]):
        cells += [""] * _empty_cells_before(outline, cell)
        cells.append(_BARE_PIPE.sub(r"\\|", " ".join(_markdown_line(chunk, outline.url) for chunk, _ in parts)))
    if not is_first:
        return f"\n| {' | '.join(cells)} |"
    # Markdown drops the cells that a row has beyond its header's.
    table = outline.regions[row].parent
    widths: dict[int, int] = {}
    for index in range(table + 1, len(outline.regions)):
        region = outline.regions[index]
        if region.parent < table:
            break
        if region.tag in ("td", "th"):
            widths[region.parent] = widths.get(region.parent, 0) + 1
    cells += [""] * (max(widths.values(), default=0) - len(cells))
    return f"\n\n| {' | '.join(cells)} |\n|{' --- |' * len(cells)}"


def _markdown_line(chunk: Chunk, base: str) -> str:
    return _markdown_text(chunk, base).replace("  \n", " ")


def _markdown_text(chunk: Chunk, base: str) -> str:
    return re.sub(r"\n +", "\n", "".join(map(_markdown_run, _runs(chunk, base))).strip())


def _markdown_run(run: Run) -> str:
    if run.styles == ("br",):
        return "  \n"
    core = run.text.strip()
    text = _MARKDOWN_SIGNS.sub(r"\\\g<0>", core)
    if run.image:
        return f"![{text}]({run.image})"
    if not core:
        return run.text
    if "code" in run.styles:
        ticks = "`" * (_longest_ticks(core) + 1)
        text = f"{ticks} {core} {ticks}" if "`" in core else f"`{core}`"
    stars = "*" * (2 * ("strong" in run.styles) + ("em" in run.styles))
    text = f"{stars}{text}{stars}"
    return run.text.replace(core, f"[{text}]({run.href})" if run.href else text, 1)


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _runs(chunk: Chunk, base: str) -> Iterator[Run]:
    """Neighbours of one style joined, white space collapsed, and addresses made absolute and harmless."""
    for (styles, href, image), alike in groupby(chunk.runs or [Run(chunk.text)], key=lambda run: run[1:]):
        run = Run(
            _SPACES.sub(" ", "".join(run.text for run in alike)), styles, _address(href, base), _address(image, base)
        )
        if run.image or not image:
            yield run


def _address(address: str, base: str) -> str:
    try:
        address = urljoin(base, address.strip()) if address else ""
    except ValueError:
        return ""
    return "" if _UNSAFE_ADDRESS.match(address) else quote(address, safe="%/:?#[]@!$&'*+,;=", errors="replace")
