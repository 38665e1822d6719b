"""Printing what a wrapper finds on each page, as JSON lines or as a table."""

from collections import Counter

from mob.cli.page_batch import place_of, tell
from mob.cli.terminal import print_line, print_text, say
from pageseg.mining.wrappers import Extraction, Table, Wrapper, typed


class LineOutput:
    def __init__(self, wrapper: Wrapper, *, as_written: bool) -> None:
        self._wrapper, self._as_written = wrapper, as_written

    def page(self, file: str, name: str, extraction: Extraction) -> None:
        data = extraction.data
        values = (
            {} if self._as_written else typed(self._wrapper, data, extraction.conventions, extraction.base)._asdict()
        )
        print_line({**place_of(file, extraction.url), "data": data, **values})

    def misfit(self, file: str, url: str, error: str) -> None:
        print_line({**place_of(file, url), "data": None, "error": error})

    def finish(self) -> None:
        """The lines hold everything."""


class TableOutput:
    """What the table lacks is told on standard error."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._other_records: Counter[str] = Counter()
        print_text(table.csv_header("file", "url"), end="")

    def page(self, file: str, name: str, extraction: Extraction) -> None:
        data, table = extraction.data, self._table
        lines = table.csv_lines(data, file, extraction.url, conventions=extraction.conventions, base=extraction.base)
        print_text(lines, end="")
        tell(name, table.gaps(data))
        self._other_records += table.other_records(data)

    def misfit(self, file: str, url: str, error: str) -> None:
        """It has no row. The batch reports it."""

    def finish(self) -> None:
        if counts := ", ".join(f"{name} ({count})" for name, count in self._other_records.most_common()):
            say(f"Note: The records of other sets are not in this table: {counts}. `--records SET` gives them.")
        if unread := self._table.unread:
            say(f"Note: Values that could not be read as their type: {unread}. The column _notes quotes each.")
