"""Two generated versions of a real page. The data's own main text says where the content is, and MoB has no say.

Edits that matter change the page's own prices, figures, sentences and lists where they can. What a saved page rarely
has, such as a clock or a filled advert, is planted in both versions, in varied wording, markup and place.
"""

import random
import re
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import TypeVar

from bs4 import BeautifulSoup, NavigableString, Tag

from benchmarks.diff_wordings import Wordings

Both = tuple[str, str]
T = TypeVar("T")

_PRICE = re.compile(r"(?:[$€£₹]\s?)(\d[\d,]*)|(\d[\d,]*)(?:\.\d\d)?\s?(?:€|USD|EUR)")
_FIGURE = re.compile(r"(?<![\w$€£#.,:/-])(\d{1,4})(?=%| [a-zA-Z]{2})")
# Pages have counters and ages of their own, and a change of those is not one that matters.
_OWN_NOISE = re.compile(r"\b(\d+) (?:\w+ ago|views|likes|comments|replies|posts|reviews|votes|min read)\b", re.I)
_SLOT = re.compile("\ue000(\\d+)\ue001")


class Unsuited(Exception):
    """The page lacks what the edit needs."""


class Draft:
    """A page with slots, each of which holds one thing in the old version and another in the new."""

    def __init__(self, html: bytes, main_text: str, wordings: Wordings, chance: random.Random) -> None:
        self.wordings = wordings
        self.chance = chance
        self.soup = BeautifulSoup(html, "lxml")
        for element in self.soup.select("script, noscript, template, meta[http-equiv], meta[charset]"):
            element.extract()
        self.body = self.soup.body or self.soup
        self._slots: list[Both] = []
        self.witness: Both = ("", "")
        """Text nodes that the versions must show, or the edit lies in a hidden part."""
        self.main_text = squeezed(main_text)
        texts = [text for text in self.body.find_all(string=True) if type(text) is NavigableString and text.strip()]
        counts = Counter(map(squeezed, texts))
        own = [text for text in texts if counts[squeezed(text)] == 1 and squeezed(text) in self.main_text]
        self.paragraphs = [text for text in own if len(text.split()) >= 12 and not text.find_parent("a")]
        # A short text may be in the main text by chance, so it must lie between long ones that are.
        places = [place for place, text in enumerate(texts) if len(text.strip()) > 25 and text in own]
        if not places:
            raise Unsuited
        inside = {id(text) for text in texts[places[0] : places[-1] + 1]}
        self.content = [text for text in own if id(text) in inside and not _OWN_NOISE.search(text)]
        self._holders = [holder for text in self.paragraphs if (holder := text.find_parent(["p", "div", "ul"]))]

    def slot(self, old: str, new: str) -> str:
        self._slots.append((old, new))
        return f"\ue000{len(self._slots) - 1}\ue001"

    def versions(self) -> Both:
        html = str(self.soup)
        return self._filled(html, 0), self._filled(html, 1)

    def _filled(self, html: str, side: int) -> str:
        return _SLOT.sub(lambda slot: self._filled(self._slots[int(slot[1])][side], side), html)

    def pick(self, choices: list[T]) -> T:
        if not choices:
            raise Unsuited
        return self.chance.choice(choices)

    def rewrite(self, text: NavigableString, new: str) -> None:
        self.witness = (str(text), new)
        text.replace_with(self.slot(escape(text), escape(new)))

    def plant(self, old: str, new: str, places: str) -> None:
        """At one of the `places`: top, title, text, end, side and bottom."""
        place, slot = self.chance.choice(places.split()), self.slot(old, new)
        if place == "title" and (title := self.body.find("h1")) and squeezed(title.text) in self.main_text:
            title.insert_after(slot)
        elif place in ("title", "text", "end"):
            holder = self.pick({"title": self._holders[:1], "text": self._holders, "end": self._holders[-1:]}[place])
            if holder.parent is None:
                raise Unsuited
            holder.insert_after(slot)
        elif place == "top":
            self.body.insert(0, slot)
        else:
            ((place == "side" and self.body.find("aside")) or self.body).append(slot)

    def plant_line(self, old: str, new: str, names: str, places: str) -> None:
        """Under a class that tells what it is, one that does not, or none."""
        tag = self.chance.choice(["div", "p"])
        name = self.chance.choice([self.chance.choice(names.split()), f"css-{self.chance.getrandbits(20):x}", ""])
        self.plant(f'<{tag} class="{name}">{old}</{tag}>', f'<{tag} class="{name}">{new}</{tag}>', places)

    def plant_fact(self, old: str, new: str, names: str) -> None:
        self.witness = (max(re.split("<.*?>", old), key=len), max(re.split("<.*?>", new), key=len))
        self.plant_line(old, new, names, "title text")

    def renumber(self, texts: list[NavigableString], pattern: re.Pattern[str]) -> None:
        text, found = self.pick([(text, found) for text in texts if (found := pattern.search(text))])
        start, end = found.span(found.lastindex or 0)
        number = int(text[start:end].replace(",", ""))
        other = self.chance.choice([number + 1, number * 10 + (not number), number + self.chance.randint(2, 30)])
        self.rewrite(text, f"{text[:start]}{other}{text[end:]}")

    def two(self, least: int, most: int) -> list[int]:
        return sorted(self.chance.sample(range(least, most + 1), 2))


def squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def price(page: Draft) -> None:
    page.renumber([text for text in page.content if len(text.strip()) < 40], _PRICE)


def foreign_price(page: Draft) -> None:
    old, new = map(page.chance.choice(page.wordings.foreign_prices).format, page.two(11, 99))
    page.plant_fact(old, new, "price amount product__cost")


def swapped_prices(page: Draft) -> None:
    prices = [text for text in page.content if len(text.strip()) < 25 and _PRICE.search(text)]
    first = page.pick(prices)
    second = page.pick([text for text in prices if re.findall(r"\d", text) != re.findall(r"\d", first)])
    one, other = str(first), str(second)
    page.rewrite(first, other)
    page.rewrite(second, one)
    page.witness = (one, other)


def stock(page: Draft) -> None:
    old, new = page.chance.sample(page.chance.choice(page.wordings.stock), 2)
    page.plant_fact(old, new, "stock availability status")


def figure(page: Draft) -> None:
    page.renumber([text for text in page.content if len(text.split()) >= 6], _FIGURE)


def table_cell(page: Draft) -> None:
    cells = [text for text in page.content if text.find_parent("td") and len(text) < 30]
    page.renumber(cells, re.compile(r"\d+"))


def negation(page: Draft) -> None:
    verb = re.compile(r"\b(is|are|was|will|should|does) (not )?")
    text = page.pick([text for text in page.paragraphs if verb.search(text)])
    page.rewrite(text, verb.sub(lambda found: f"{found[1]} {'' if found[2] else 'not '}", text, count=1))


def event_date(page: Draft) -> None:
    form = page.chance.choice(page.wordings.events)
    old, new = (form.format(d=number, h=number) for number in page.two(12, 22))
    page.plant_fact(old, new, "event-date when details")


def added_sentence(page: Draft) -> None:
    text = page.pick([text for text in page.paragraphs if text.strip().endswith(".")])
    page.rewrite(text, f"{text} {page.chance.choice(page.wordings.sentences)}")


def removed_sentence(page: Draft) -> None:
    last = re.compile(r"(?<=[a-z]\.) [A-Z][^.]{25,}\.\s*$")
    text = page.pick([text for text in page.paragraphs if last.search(text)])
    page.rewrite(text, last.sub("", text))


def _whole_paragraph(page: Draft) -> NavigableString:
    return page.pick([text for text in page.paragraphs if text.parent and text.parent.string is text])


def rewritten_paragraph(page: Draft) -> None:
    page.rewrite(_whole_paragraph(page), " ".join(page.chance.sample(page.wordings.sentences, 3)))


def removed_paragraph(page: Draft) -> None:
    page.rewrite(_whole_paragraph(page), "")


def _own_list(page: Draft) -> list[tuple[Tag, str]]:
    """The items of one of the page's own lists, each with a text that it shows."""
    titles: dict[int, str] = {}
    for text in page.content:
        if len(text.split()) >= 4:
            titles |= {id(parent): str(text) for parent in text.parents}
    lists: list[list[Tag]] = []
    for holder in (each for each in page.body.find_all(True) if id(each) in titles):
        items = [item for item in holder.find_all(True, recursive=False) if id(item) in titles and item.find("a")]
        if len(items) >= 4 and len({(item.name, *item.get_attribute_list("class")[:1]) for item in items}) == 1:
            lists.append(items)
    return [(item, titles[id(item)]) for item in page.pick(lists)]


def list_turnover(page: Draft) -> None:
    """The old version lacks the list's first item, and the new one lacks its last."""
    (first, gained), *_, (last, lost) = _own_list(page)
    page.witness = (lost, gained)
    first.replace_with(page.slot("", str(first)))
    last.replace_with(page.slot(str(last), ""))


def new_post(page: Draft) -> None:
    first, title = _own_list(page)[0]
    page.witness = ("", title)
    first.replace_with(page.slot("", str(first)))


def reordered_list(page: Draft) -> None:
    items = [item for item, _title in _own_list(page)]
    markup = [str(item) for item in items]
    for item, old, new in zip(items, markup, page.chance.sample(markup, len(markup)), strict=True):
        item.replace_with(page.slot(old, new))


def clock(page: Draft) -> None:
    form = page.chance.choice(page.wordings.clocks)
    old, new = (
        form.format(h=page.chance.randint(10, 23), m=minute, s=page.chance.randint(10, 59), d=day, weekday=weekday)
        for minute, day, weekday in zip(page.two(10, 59), (16, 17), ("Monday", "Tuesday"), strict=True)
    )
    page.plant_line(old, new, "clock current-time now", "top top title side bottom")


def age(page: Draft) -> None:
    old, new = (form.format(n=page.chance.randint(5, 20)) for form in page.chance.choice(page.wordings.ages))
    page.plant_line(old, new, "timeago meta posted-on", "title title text end side")


def counter(page: Draft) -> None:
    form, written = page.chance.choice(page.wordings.counters), page.chance.choice(["{}", "{:,}", "{:,}", "short"])
    counts = page.two(3, page.chance.choice([90, 90_000]))
    old, new = (form.format(f"{n / 10:.1f}K" if written == "short" else written.format(n)) for n in counts)
    page.plant_line(old, new, "stats count engagement", "title title text end bottom")


def own_counters(page: Draft) -> None:
    """All of the page's own ages and counters that stand alone."""
    texts = [text for text in page.body.find_all(string=_OWN_NOISE) if len(text.split()) <= 5]
    page.pick(texts)
    for text in texts:
        later = _OWN_NOISE.sub(lambda found: found[0].replace(found[1], str(int(found[1]) + 2), 1), text)
        text.replace_with(page.slot(escape(text), escape(later)))


def advert(page: Draft) -> None:
    frame = page.chance.choice(page.wordings.adverts)
    width, height = page.chance.choice([(300, 250), (728, 90), (970, 250)])
    old, new = (
        frame.format(
            f'<a href="https://shop{len(pitch)}.example/?c={page.chance.getrandbits(30)}"><img alt="" '
            f'style="display:block;width:{width}px;height:{height}px" src="https://cdn.example/{len(pitch)}.jpg">'
            + page.chance.choice([f"{pitch}</a>", f"</a><p>{pitch}</p>"])
        )
        for pitch in page.chance.sample(page.wordings.pitches, 2)
    )
    page.plant(old, new, "top title text text end side")


def recommendations(page: Draft) -> None:
    name = page.chance.choice(["related-posts", "recs", "c-9d1e", ""])
    heading = page.chance.choice(["<h2>{}</h2>", "<h3>{}</h3>", "<div><strong>{}</strong></div>"])
    row = page.chance.choice(
        ["<li>{}</li>", '<div class="card"><img src="/t/{n}.jpg" width="120" height="80">{}</div>']
    )
    start = f'<div class="{name}">{heading.format(page.chance.choice(page.wordings.suggestions))}<ul>'
    old, new = (
        start
        + "".join(row.format(f'<a href="/story/{n}">{page.wordings.headlines[n]}</a>', n=n) for n in chosen)
        + "</ul></div>"
        for chosen in (page.chance.sample(range(len(page.wordings.headlines)), 4) for _ in range(2))
    )
    page.plant(old, new, "end end text side bottom")


def _stamp(page: Draft, selector: str, attribute: str, names: str) -> None:
    name, form = page.chance.choice(names.split()), page.chance.choice(["{}", "{:x}"])
    value = page.slot(*(form.format(page.chance.getrandbits(48)) for _ in range(2)))
    elements = [each for each in page.body.select(selector) if not str(each[attribute]).startswith(("#", "data:"))]
    page.pick(elements)
    for element in elements:
        address, mark, fragment = str(element[attribute]).partition("#")
        joint = "" if name[0] == ";" else "&" if "?" in address else "?"
        element[attribute] = f"{address}{joint}{name}={value}{mark}{fragment}"


def cache_busting(page: Draft) -> None:
    _stamp(page, "img[src]", "src", "v _ cb t ver rev nocache build")


def session_ids(page: Draft) -> None:
    _stamp(page, "a[href]", "href", "sid PHPSESSID ;jsessionid s session_token osCsid utm_campaign visit")


def shift(page: Draft) -> None:
    page.plant("", f'<div style="height:{page.chance.randint(40, 400)}px"></div>', "top text")


Edit = Callable[[Draft], None]


def may_suit(edit: Edit, kind: str, main_text: str, html: bytes) -> bool:
    """What can be told before the page is parsed."""
    if edit in (list_turnover, new_post, reordered_list):
        return kind in ("listing", "collection")
    if edit in (price, swapped_prices):
        return bool(_PRICE.search(main_text))
    if edit is table_cell:
        # A forum's tables count replies and views.
        return kind != "forum" and b"<td" in html.lower()
    return edit is not stock or kind == "product"


MATTERING: tuple[Edit, ...] = (
    swapped_prices, list_turnover, stock, table_cell, price, foreign_price, figure, negation, event_date,
    added_sentence, removed_sentence, rewritten_paragraph, removed_paragraph, new_post,
)  # fmt: skip
BACKGROUND: tuple[Edit, ...] = (
    own_counters, clock, age, counter, advert, recommendations, cache_busting, session_ids, shift,
)  # fmt: skip
"""These also come on top of another edit."""
NOISE: tuple[Edit, ...] = (*BACKGROUND, reordered_list)
