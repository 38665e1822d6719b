import gzip
import random

import pytest

from pageseg.errors import InputError
from pageseg.files.body_decode import decode_body
from pageseg.files.compression import Allowance
from pageseg.limits import DEFAULT_LIMITS
from tests.support.page_files import CODINGS, chunked, story


def decode(body, codings):
    return decode_body(body, codings, 2**24, Allowance(DEFAULT_LIMITS))


def content(chance):
    start = chance.choice([b"", b"\n", b"\xef\xbb\xbf", b"12\n", b"\x89PNG", b"body {", b"x ", b"{"])
    return start + story(chance.random())[chance.randrange(2) * chance.randrange(300) :] * chance.choice([1, 3, 600])


@pytest.mark.parametrize("seed", range(20))
def test_any_stack_of_codings_gives_the_content_however_many_the_crawler_took_off(seed):
    chance = random.Random(seed)
    for _attempt in range(40):
        body = original = content(chance)
        names = chance.choices(list(CODINGS), k=chance.randrange(4)) + ["chunked"] * chance.randrange(2)
        for name in names[: chance.choice([0, len(names), len(names), chance.randrange(len(names) + 1)])]:
            body = chunked(body, chance.randint(1, 5000)) if name == "chunked" else CODINGS[name](body)
        header = ", ".join(chance.choice([str.upper, str.title, str])(name.split()[-1]) for name in names)
        assert decode(body, header) == (original, True), names


@pytest.mark.parametrize("name", [*CODINGS, "chunked"])
def test_a_cut_body_gives_its_start_and_says_so(name):
    original = b"".join(story(random.Random(number).random()) for number in range(2000))
    body = {**CODINGS, "chunked": chunked}[name](original)
    start, is_whole = decode(body[: len(body) // 2], name)
    assert (is_whole, len(start) > len(original) // 4, original.startswith(start)) == (False, True, True)


def test_what_browsers_overlook_is_overlooked():
    assert decode(gzip.compress(b"one") + gzip.compress(b"two") + b"\r\n", "x-gzip, identity") == (b"onetwo", True)
    assert decode(b"3;name=value\r\none\r\n3 \ntwo\n0\r\nExpires: 0\r\n\r\n", "chunked") == (b"onetwo", True)


def test_a_damaged_body_is_refused():
    body = gzip.compress(story(1))
    with pytest.raises(InputError, match="damaged"):
        decode(body[:-8] + bytes(8), "gzip")
