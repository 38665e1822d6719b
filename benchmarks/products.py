"""The shops of the SWDE data set (Hao, Cai, Pang and Zhang, 2011), and its measure of accuracy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.reporting import data_folder
from pageseg.markup import decode_html


def tokens(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


@dataclass(frozen=True)
class Shop:
    name: str
    files: list[Path]
    truth: dict[str, list[set[tuple[str, ...]]]]
    """For each field and page, the accepted values."""

    @property
    def domain(self) -> str:
        return self.name.partition("-")[0]

    def pages(self) -> list[str]:
        return [decode_html(file.read_bytes()) for file in self.files]

    def accuracy(self, field: str, values: Sequence[str | None], first_page: int = 0) -> float:
        accepted = self.truth[field][first_page:]
        right = [tokens(value) in some if value else not some for value, some in zip(values, accepted, strict=True)]
        return sum(right) / len(right)


def read_shops(folder: Path | None = None) -> Iterator[Shop]:
    for site in sorted(path for path in (folder or data_folder("products")).iterdir() if path.is_dir()):
        truth = {}
        for file in sorted(site.glob("*.txt")):
            rows = [line.split("\t") for line in file.read_text(encoding="utf-8-sig").splitlines()[2:]]
            truth[file.stem] = [{tokens(value) for value in row[2:] if value != "<NULL>"} for row in rows]
        yield Shop(site.name, sorted(site.glob("*.html")), truth)
