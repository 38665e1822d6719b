"""Every text of a page is the template's own at that place, a value, or under `_unplaced`."""

import random
import re
from collections import Counter

import pytest

from pageseg.mining.wrappers import UNPLACED, Extractor, MisfitError, learn_wrapper
from tests.pageseg.mining.wrappers.test_cards import ROOMS, bare, grids, linked, name, page, plain, varied

_TEXT = re.compile(r"(?<=>)[^<>]*\w[^<>]*(?=<)")
_BOXES = (
    "{}",
    "<p>{}</p>",
    "<div class=card>{}</div>",
    "<h3>{}</h3>",
    "<div class=note><b>{}</b></div>",
    "<li>{}</li>",
)


def given_texts(data):
    if isinstance(data, str):
        return [data]
    return [text for member in (data.values() if isinstance(data, dict) else data) for text in given_texts(member)]


def token(number):
    return "zq" + "".join("abcdefghij"[int(digit)] for digit in str(number)) + "x"


@pytest.mark.parametrize("seed", range(40))
def test_no_text_that_the_samples_lacked_is_lost(seed):
    chance = random.Random(seed)
    card = chance.choice([plain, bare, linked, varied])

    def sample(first):
        sizes = [chance.randint(3, 6) for _ in range(chance.randint(1, 4))]
        return page("<p>Sorted by: name</p><dl><dt>Found:<dd>Many</dl>" + grids(sizes, card, first))

    extractor = Extractor(learn_wrapper(sample(25 * index) for index in range(chance.randint(1, 3))))
    tokens = []

    def changed(match):
        if chance.random() > 0.1:
            return match[0]
        tokens.append(new := token(len(tokens)))
        return chance.choice([new, f"{match[0]} {new}", match[0] + chance.choice(_BOXES).format(f" {new}")])

    read = 0
    for _ in range(5):
        first = len(tokens)
        html = _TEXT.sub(changed, sample(7))
        try:
            given = " ".join(given_texts(extractor.extract(html).data))
        except MisfitError:
            continue
        read += 1
        assert [each for each in tokens[first:] if each not in given] == []
    assert read


@pytest.mark.parametrize("seed", range(20))
def test_each_card_of_a_sample_is_given_as_often_as_it_is_shown(seed):
    chance = random.Random(seed)
    shown = []

    def any_card(_number):
        shown.append(number := chance.randrange(63))
        return chance.choice(kinds)(number)

    kinds = chance.sample([plain, bare, linked, varied], chance.randint(1, 2))
    html = page(grids([chance.randint(4, 8), *(chance.randint(1, 5) for _ in range(3))], any_card))
    given = Counter(given_texts(Extractor(learn_wrapper([html])).extract(html).data))
    assert {text: given[text] for text in map(name, shown)} == Counter(map(name, shown))


def test_a_text_that_the_template_has_elsewhere_is_reported():
    extractor = Extractor(learn_wrapper([page(grids((6,)))]))
    stray = f"<table><tr><td>{ROOMS[0]}<td>Open all week.</table>"
    assert extractor.extract(page(grids((6,)) + stray)).data[UNPLACED] == [ROOMS[0], "Open all week."]


def test_a_value_that_all_samples_shared_is_reported_where_it_differs():
    def product(number, origin):
        return f"<h1>{name(number)}</h1><p class=origin>Made in: {origin}</p><p>Thank you.</p>"

    extractor = Extractor(learn_wrapper(product(number, "Peru") for number in range(4)))
    assert UNPLACED not in extractor.extract(product(8, "Peru")).data
    assert "Made in: Chile" in given_texts(extractor.extract(product(9, "Chile")).data)
