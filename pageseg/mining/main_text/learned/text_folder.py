"""A folder of pages, each with its main text beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import is_normalized, normalize

from pageseg.addresses import site_of
from pageseg.errors import InputError
from pageseg.files.folder_walk import is_page_file, unreadable, walk_folder
from pageseg.files.kinds import Notice, OnSkip, PassedOver, suffix_of
from pageseg.files.page_read import first_page, read_pages
from pageseg.formats.json_text import parse_json
from pageseg.mining.main_text.learned.examples import TextExample, text_example
from pageseg.mining.main_text.learned.gold import shares_in
from pageseg.mining.main_text.learned.model import PAGE_TYPES
from pageseg.mining.outline import outline_of_html
from pageseg.text_files import decode_text

_TEXT_SUFFIXES = (".json", ".txt")


@dataclass(frozen=True, slots=True)
class TextPage:
    file: Path
    html: str
    text: str
    url: str = ""
    page_type: str | None = None

    @property
    def site(self) -> str:
        """A page without an address counts as a site of its own."""
        return site_of(self.url) or str(self.file)


def is_text_folder(folder: Path) -> bool:
    """Whether some page has a text beside it. A data set may also keep a JSON file beside each page."""
    return folder.is_dir() and any(_has_text(beside) for _, beside in _pairs(folder, lambda *skip: None) if beside)


def read_text_folder(folder: Path, on_skip: OnSkip) -> Iterator[TextPage]:
    """`NAME.html` goes with `NAME.json`, which has `text` and perhaps `url` and `type`, or else with `NAME.txt`."""
    for file, beside in _pairs(folder, on_skip):
        if beside is None:
            on_skip(str(file), Notice("It has no .txt or .json file of its name, and is left out."))
            continue
        at_fault = beside
        try:
            facts = _facts(beside)
            at_fault = file
            page = TextPage(file, _html(file), *facts)
        except InputError as error:
            on_skip(str(at_fault), str(error))
        except OSError as error:
            on_skip(str(at_fault), unreadable(error))
        else:
            yield page


def example_of(page: TextPage) -> TextExample | None:
    """None for a page whose HTML has no text."""
    outline = outline_of_html(page.html)
    if not outline.chunks:
        return None
    # Some editors save "é" as two characters.
    is_composed = is_normalized("NFC", " ".join(chunk.text for chunk in outline.chunks))
    text = normalize("NFC", page.text) if is_composed else page.text
    return text_example(outline, shares_in(outline, text), page.page_type, page.site)


def _pairs(folder: Path, on_skip: OnSkip) -> Iterator[tuple[Path, Path | None]]:
    files = [path for path in walk_folder(str(folder), on_skip, PassedOver()) if not path.is_dir()]
    texts = {
        path.with_suffix(""): path
        for suffix in reversed(_TEXT_SUFFIXES)
        for path in files
        if path.suffix.lower() == suffix
    }
    for file in files:
        if is_page_file(file.name):
            name = file.name[: file.name.lower().rindex(suffix_of(file.name))]
            yield file, texts.get(file.parent / name) or texts.get(file)


def _has_text(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".txt" or '"text"' in decode_text(path.read_bytes())
    except OSError:
        return False


def _facts(path: Path) -> tuple[str, str, str | None]:
    if path.suffix.lower() == ".txt":
        return decode_text(path.read_bytes()), "", None
    facts = parse_json(decode_text(path.read_bytes()), "The file")
    if not isinstance(facts, dict) or not isinstance(facts.get("text"), str):
        raise InputError('It has no "text". Write it as {"text": "The main text…"}.')
    url, page_type = facts.get("url") or "", facts.get("type") or None
    if page_type is not None and (page_type := str(page_type).strip().lower()) not in PAGE_TYPES:
        raise InputError(f"There is no type {facts['type']!r}. Leave it out, or choose from {', '.join(PAGE_TYPES)}.")
    try:
        site_of(str(url))
    except ValueError as error:
        raise InputError(f'{url!r} is not an address. Correct "url", or leave it out.') from error
    return facts["text"], str(url), page_type


def _html(file: Path) -> str:
    skips: list[tuple[str, str]] = []
    return first_page(read_pages([file], lambda *skip: skips.append(skip)), skips).text()
