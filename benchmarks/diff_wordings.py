"""The shape of what `diff_pairs` plants in pages. It is written as sites write, whatever phrases the diff knows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wordings:
    clocks: tuple[str, ...]
    """The present time, with any of {h}, {m}, {s}, {d} and {weekday}."""
    ages: tuple[tuple[str, str], ...]
    """An age and a later one, with or without {n}."""
    counters: tuple[str, ...]
    pitches: tuple[str, ...]
    adverts: tuple[str, ...]
    """The markup around a pitch."""
    suggestions: tuple[str, ...]
    """Headings over recommended headlines."""
    headlines: tuple[str, ...]
    sentences: tuple[str, ...]
    stock: tuple[tuple[str, str], ...]
    """Two states of one product."""
    foreign_prices: tuple[str, ...]
    events: tuple[str, ...]
    """When something takes place, with a day {d} or an hour {h}."""
