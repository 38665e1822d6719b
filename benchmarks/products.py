"""The shops of the SWDE data set (Hao, Cai, Pang and Zhang, 2011), its measure of accuracy, and generated shops."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.reporting import data_folder
from pageseg.files.html_text import decode_html
from tests.support import shops

Tokens = tuple[str, ...]


def tokens(text: str) -> Tokens:
    return tuple(re.findall(r"\w+", text.lower()))


@dataclass(frozen=True)
class Shop:
    name: str
    pages: list[str]
    truth: dict[str, list[set[Tokens]]]
    """For each field and page, the accepted values."""

    @property
    def domain(self) -> str:
        return self.name.partition("-")[0]

    def accuracy(self, field: str, values: Sequence[str | None], first_page: int = 0) -> float:
        accepted = self.truth[field][first_page:]
        right = [tokens(value) in some if value else not some for value, some in zip(values, accepted, strict=True)]
        return sum(right) / len(right)


def read_shops() -> Iterator[Shop]:
    for site in sorted(path for path in data_folder("products").iterdir() if path.is_dir()):
        truth = {}
        for file in sorted(site.glob("*.txt")):
            rows = [line.split("\t") for line in file.read_text(encoding="utf-8-sig").splitlines()[2:]]
            truth[file.stem] = [{tokens(value) for value in row[2:] if value != "<NULL>"} for row in rows]
        yield Shop(site.name, [decode_html(file.read_bytes()) for file in sorted(site.glob("*.html"))], truth)


def generated_shop(name: str, size: int = 60) -> Shop:
    pages, values = zip(*shops.shop(name, size), strict=True)
    truth = {field: [{tokens(page[field])} if page[field] else set() for page in values] for field in values[0]}
    return Shop(name, list(pages), truth)


def generated_groups() -> Iterator[tuple[str, list[Shop]]]:
    for group, names in (("tuned on", shops.TUNED_ON), ("held out", shops.HELD_OUT)):
        yield f"{len(names)} generated shops, {group}", [generated_shop(name) for name in names]
