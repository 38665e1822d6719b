"""Finding a crawl's records by their addresses and names, in the same memory for any number of them."""

from collections.abc import Iterable

from pageseg.database import Database


class CrawlIndex:
    def __init__(self) -> None:
        self._database = Database()
        self._database.execute(
            "CREATE TABLE names (kind, name, number, PRIMARY KEY (kind, name, number)) WITHOUT ROWID"
        )

    def add(self, kind: str, names: Iterable[str], number: int = 0) -> None:
        for name in names:
            self._database.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", (kind, _stored(name), number))

    def first(self, kind: str, name: str, after: int = -1) -> int | None:
        query = "SELECT min(number) FROM names WHERE kind = ? AND name = ? AND number > ?"
        return self._database.value(query, kind, _stored(name), after)

    def has(self, kind: str, name: str) -> bool:
        return self.first(kind, name) is not None

    def nearest(self, kind: str, name: str, near: int) -> int | None:
        """Of two that are as near, the later."""
        query = "SELECT max(number) FROM names WHERE kind = ? AND name = ? AND number <= ?"
        around = (self.first(kind, name, near), self._database.value(query, kind, _stored(name), near))
        return min((number for number in around if number is not None), key=lambda n: abs(n - near), default=None)


def _stored(name: str) -> bytes:
    return name.encode(errors="surrogatepass")
