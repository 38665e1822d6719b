"""Reading a JSON file of any length a record at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ijson

from pageseg.errors import InputError
from pageseg.text_files import open_text
from pageseg.translation import gettext as _
from pageseg.translation import grouped

DEEPEST = 500
MOST_RECORD_VALUES = 3_000_000
_CHUNK = 1 << 16
_SYNTAX_ERRORS = (ijson.JSONError, UnicodeError)


class NotJson(InputError):
    """The file as a whole has a syntax error. Some of its lines may be records all the same."""


class JsonFile:
    """A file of one JSON value, or of several in a row. It is checked whole before any record is given."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_list = False
        self.keys: set[str] = set()
        """The keys of the first object, be it the document or its first item."""
        self._largest = [0, 0, 0]
        self._parser: Any = ijson
        try:
            self._choose_parser_and_survey()
        except _SYNTAX_ERRORS as error:
            raise NotJson(
                _("It is not valid JSON %(place)s. Correct it there.") % {"place": self._place_of_error()}
            ) from error

    def records(self) -> Iterator[Any]:
        """The items of a list, or else each value in the file."""
        return self._values("item" if self.is_list else "")

    def members(self, key: str) -> Iterator[Any]:
        """The items of the list under one key of the document."""
        return self._values(f"{key}.item")

    def _values(self, prefix: str) -> Iterator[Any]:
        if self._largest[len(prefix.split(".")) if prefix else 0] > MOST_RECORD_VALUES:
            raise InputError(
                _("A record holds over %(limit)s values. Split it into smaller ones.")
                % {"limit": grouped(MOST_RECORD_VALUES)}
            )
        with self._open() as stream:
            yield from self._parser.items(stream, prefix, use_float=True, multiple_values=True)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        """As UTF-8, which is all that the parser reads. A stray byte is handed on, for it to report in its place."""
        with open_text(self.path) as text:
            yield SimpleNamespace(read=lambda size: text.read(size).encode(errors="surrogateescape"))

    def _choose_parser_and_survey(self) -> None:
        try:
            self._survey()
        except ijson.JSONError as error:
            if "integer overflow" not in str(error):
                raise
            # Only the slow parser holds whole numbers of over 63 bits, which some tools use as ids.
            self._parser = ijson.get_backend("python")
            self._survey()

    def _survey(self) -> None:
        starts: list[int] = []
        key_depth = None
        with self._open() as stream:
            events = self._parser.basic_parse(stream, use_float=True, multiple_values=True)
            for count, (event, value) in enumerate(events):
                if event == "map_key":
                    if len(starts) == key_depth and len(self.keys) < 1000:
                        self.keys.add(value)
                elif event in ("start_map", "start_array"):
                    starts.append(count)
                    if count == 0:
                        self.is_list = event == "start_array"
                        key_depth = 1 + self.is_list
                    if len(starts) > DEEPEST:
                        raise InputError(
                            _("It is nested over %(limit)s levels deep. Check that it is the right file.")
                            % {"limit": DEEPEST}
                        )
                elif event in ("end_map", "end_array"):
                    if len(starts) == key_depth:
                        key_depth = None
                    size = count - starts.pop()
                    if len(starts) < 3:
                        self._largest[len(starts)] = max(self._largest[len(starts)], size)

    def _place_of_error(self) -> str:
        # The parser tells no position: find the chunk at which it fails, then feed it that chunk by the byte.
        good_chunks = sum(1 for _ in self._accepted(None))
        line, column = 1, 1
        for piece in self._accepted(good_chunks):
            line += piece.count(b"\n")
            column = len(piece) - piece.rindex(b"\n") if b"\n" in piece else column + len(piece)
        return _("at line %(line)s, column %(column)s") % {"line": grouped(line), "column": grouped(column)}

    def _accepted(self, whole_chunks: int | None) -> Iterator[bytes]:
        events = ijson.sendable_list()
        parser = self._parser.basic_parse_coro(events, use_float=True, multiple_values=True)
        try:
            with self._open() as stream:
                for index, chunk in enumerate(iter(lambda: stream.read(_CHUNK), b"")):
                    step = _CHUNK * 4 if whole_chunks is None or index < whole_chunks else 1
                    for start in range(0, len(chunk), step):
                        parser.send(chunk[start : start + step])
                        events.clear()
                        yield chunk[start : start + step]
        except _SYNTAX_ERRORS:
            return
