"""FiVaTech's second step: shifting the cells of the peer matrix down until each row holds one symbol."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True)
class Alignment(Generic[S]):
    symbols: list[S]
    """The symbol of each row."""
    rows: list[list[int]]
    """For each column, the row of each of its cells."""


def spans(columns: Sequence[Sequence[S]]) -> dict[S, int]:
    """1 + the most distinct symbols between two repeats of a symbol in one column, or 0 if it never repeats."""
    result: dict[S, int] = {}
    for column in columns:
        # In order of last occurrence, so the symbols after one are those seen since.
        recent: list[S] = []
        seen: set[S] = set()
        for symbol in column:
            span = 0
            if symbol in seen:
                span = len(recent) - recent.index(symbol)
                recent.remove(symbol)
            seen.add(symbol)
            recent.append(symbol)
            result[symbol] = max(result.get(symbol, 0), span)
    return result


def align(columns: Sequence[Sequence[S]]) -> Alignment[S]:
    distinct = list(dict.fromkeys(map(tuple, columns)))
    matrix = _Matrix(distinct)
    matrix.align()
    rows = dict(zip(distinct, matrix.rows, strict=True))
    return Alignment(matrix.symbols, [rows[tuple(column)] for column in columns])


class _Matrix(Generic[S]):
    def __init__(self, columns: Sequence[Sequence[S]]) -> None:
        self._columns = columns
        self._spans = spans(columns)
        self._last_row: dict[S, int] = {}
        self._waits_until = [0] * len(columns)
        """The row of each column's next cell. The cells below it follow without a gap."""
        self._places: defaultdict[S, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, column in enumerate(columns):
            for index, symbol in enumerate(column):
                self._places[symbol][number].append(index)
        self.symbols: list[S] = []
        self.rows: list[list[int]] = [[] for _ in columns]

    def align(self) -> None:
        unfinished = [number for number, column in enumerate(self._columns) if column]
        while unfinished:
            row = min(self._waits_until[number] for number in unfinished)
            cells: defaultdict[S, list[int]] = defaultdict(list)
            for number in unfinished:
                if self._waits_until[number] == row:
                    cells[self._columns[number][len(self.rows[number])]].append(number)
            while len(cells) > 1:
                # Cells with one symbol get one verdict, so they move together.
                symbol, length = self._next_shift(cells, row)
                for number in cells.pop(symbol):
                    self._waits_until[number] = row + length
            [(symbol, numbers)] = cells.items()
            for number in numbers:
                self.rows[number].append(len(self.symbols))
                self._waits_until[number] = row + 1
            self._last_row[symbol] = row
            self.symbols.append(symbol)
            unfinished = [number for number in unfinished if len(self.rows[number]) < len(self._columns[number])]

    def _check_span(self, symbol: S, row: int) -> int:
        if symbol not in self._last_row:
            return 1
        excess = row - self._last_row[symbol] - self._spans[symbol]
        return (excess > 0) - (excess < 0)

    def _next_shift(self, cells: dict[S, list[int]], row: int) -> tuple[S, int]:
        checks = {symbol: self._check_span(symbol, row) for symbol in cells}
        for symbol, check in checks.items():
            if check == -1:
                return symbol, 1
        lower = {
            symbol: below - row
            for symbol, check in checks.items()
            if check == 1 and (below := self._nearest_row_below(symbol, cells[symbol], row))
        }
        if lower:
            nearest = min(lower, key=lower.__getitem__)
            return nearest, lower[nearest]
        return max(reversed(checks), key=checks.__getitem__), 1

    def _nearest_row_below(self, symbol: S, own: list[int], row: int) -> int | None:
        nearest = None
        for number in self._places[symbol].keys() - own:
            indexes = self._places[symbol][number]
            offset = self._waits_until[number] - len(self.rows[number])
            found = bisect_right(indexes, max(row - offset, len(self.rows[number]) - 1))
            if found < len(indexes) and (nearest is None or indexes[found] + offset < nearest):
                nearest = indexes[found] + offset
        return nearest


def pillars(columns: Sequence[Sequence[S]]) -> set[S]:
    """Symbols that every column has once, in one order. What lies between two of them can be aligned apart."""
    counts = [Counter(column) for column in columns]
    orders = [{symbol: index for index, symbol in enumerate(column)} for column in columns]
    kept: list[S] = []
    for symbol in columns[0]:
        is_everywhere = all(count[symbol] == 1 for count in counts)
        if is_everywhere and (not kept or all(order[kept[-1]] < order[symbol] for order in orders)):
            kept.append(symbol)
    return set(kept)
