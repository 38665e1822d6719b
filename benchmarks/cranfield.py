"""The Cranfield collection, and sites generated from it."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from benchmarks.reporting import data_folder

_SECTIONS = ("Home", "Aerodynamics", "Heat transfer", "Structures", "Boundary layers", "Wind tunnels", "Contact")
_STYLE = """
body { margin: 0; font: 16px/1.4 sans-serif } .top, .bottom { background: #234; color: #fff; padding: 16px }
.top a { color: #fff; margin-right: 16px } .left { float: left; width: 900px } .right { float: right; width: 380px }
.bottom { clear: both } .paper { margin: 24px; padding: 8px 16px; border: 1px solid #999; background: #f4f4f0 }
"""


@dataclass(frozen=True)
class Abstract:
    number: int
    title: str
    text: str


def abstracts() -> list[Abstract]:
    source = (data_folder("cranfield") / "cran.all.1400.xml").read_text()
    found = re.findall(r"<docno>(\d+)</docno>\s*<title>(.*?)</title>.*?<text>(.*?)</text>", source, re.DOTALL)
    return [Abstract(int(number), " ".join(title.split()), " ".join(text.split())) for number, title, text in found]


def judged_queries() -> list[tuple[str, set[int]]]:
    """Each query, with the numbers of its relevant abstracts."""
    folder = data_folder("cranfield")
    relevant = defaultdict(set)
    for line in filter(str.strip, (folder / "cranqrel.trec.txt").read_text().splitlines()):
        query, _, number, grade = map(int, line.split())
        if grade > 0:
            relevant[query].add(number)
    queries = re.findall(r"<title>(.*?)</title>", (folder / "cran.qry.xml").read_text(), re.DOTALL)
    return [(" ".join(query.split()), relevant[place]) for place, query in enumerate(queries, 1)]


def page_of(papers: Sequence[Abstract], everything: Sequence[Abstract], chance: random.Random) -> str:
    """The papers, with navigation and a sidebar of eight other titles. No name tells which part is which."""
    menu = "".join(f'<a href="/{number}">{name}</a> ' for number, name in enumerate(_SECTIONS))
    others = "".join(
        f'<li><a href="/paper/{other.number}">{escape(other.title)}</a></li>' for other in chance.sample(everything, 8)
    )
    return (
        f"<!doctype html><title>Cranfield library</title><style>{_STYLE}</style><div class=top>{menu}</div>"
        f"<div class=left>{''.join(map(_paper, papers))}</div>"
        f"<div class=right><h3>Other papers</h3><ul>{others}</ul></div>"
        "<div class=bottom>A generated site of reports on aircraft, flow, pressure and heat.</div>"
    )


def _paper(paper: Abstract) -> str:
    sentences = paper.text.removeprefix(paper.title).split(" . ")
    paragraphs = (" . ".join(sentences[start : start + 2]) for start in range(0, len(sentences), 2))
    body = "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    return f"<div class=paper><h2>{escape(paper.title)}</h2>{body}</div>"
