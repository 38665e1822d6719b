"""A run's sources: whether they are what they were, and reading on from where the last run stopped."""

import hashlib
import stat
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from pageseg.fetch import Guard
from pageseg.files.folder_walk import HTML, LAYOUT, MHTML, NODES, WARC, is_page_file, walk_folder
from pageseg.files.kinds import SNIFFED, Notice, PassedOver, kind_of, suffix_of
from pageseg.files.page_read import FilePage, is_address, path_of, read_pages
from pageseg.formats.folder import TEXTS
from pageseg.mining.site_templates.batch import Entry
from pageseg.mining.site_templates.page_store import Message, PageStore

_READ_OF_A_CAPTURE = (HTML, LAYOUT, MHTML, NODES, TEXTS, WARC)


class Sources:
    """Their inputs are numbered: each source, and each file or capture folder below one that may hold pages."""

    def __init__(self, names: Sequence[str], guard: Guard | None, out: Path) -> None:
        self._names, self._guard, self._out = names, guard, out.resolve()

    def has_stream(self) -> bool:
        """Nothing tells whether a pipe will give the same pages again."""
        modes = (_standing(path_of(name))[0] for name in self._names if not is_address(name))
        return "-" in self._names or any(stat.S_ISFIFO(mode) or stat.S_ISCHR(mode) for mode in modes)

    def digest(self) -> str:
        """Of the inputs' names, sizes, permissions and times of change."""
        digest = hashlib.sha256()
        for name in self._names:
            digest.update(ascii(name).encode())
            for path in () if is_address(name) else self._files_of(path_of(name)):
                digest.update(ascii((str(path), _standing(path))).encode())
        return digest.hexdigest()

    def entries(self, store: PageStore) -> Iterator[Entry]:
        """The pages and messages that the store lacks. A file that was read to its end is not opened again."""
        reached, waiting = store.position(), deque[Entry]()
        number, place = -1, 0

        def is_read(name: str) -> bool:
            nonlocal number, place
            if name not in given and not self._may_hold_pages(Path(name)):
                return False
            number, place = number + 1, 0
            return number < reached[0] and (is_address(name) or store.has_pages_of(number))

        def queue(entry: FilePage | Message) -> None:
            nonlocal place
            place += 1
            if (number, place) > reached:
                waiting.append(((number, place), entry))

        given = set(self._names)
        for page in read_pages(self._names, lambda *skip: queue(Message(*skip)), guard=self._guard, is_read=is_read):
            for note in page.notes:
                queue(Message(page.name, Notice(note)))
            queue(page)
            while waiting:
                yield waiting.popleft()
        yield from waiting

    def _files_of(self, source: Path) -> Iterator[Path]:
        if not stat.S_ISDIR(_standing(source)[0]):
            yield source
            return
        for path in filter(self._may_hold_pages, walk_folder(str(source), lambda *_: None, PassedOver())):
            yield from [path / name for name in _READ_OF_A_CAPTURE] if path.is_dir() else [path]

    def _may_hold_pages(self, path: Path) -> bool:
        """A log that grows among the pages is no change of input."""
        if is_page_file(path.name) or path.is_dir():
            return True
        try:
            with path.open("rb") as file:
                kind = kind_of(file.read(SNIFFED), suffix_of(path.name))
        except OSError:
            return True
        return kind not in ("empty", "text", "json") and path.resolve() != self._out


def _standing(path: Path) -> tuple[int, ...]:
    """The mode comes first. It is 0 for what is missing or out of reach."""
    try:
        facts = path.stat()
    except OSError:
        return (0,)
    return facts.st_mode, facts.st_size, facts.st_mtime_ns
