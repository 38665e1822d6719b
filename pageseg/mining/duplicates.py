"""Duplicate pages by I-Match (Chowdhury, Frieder, Grossman and McCabe, 2002)."""

import hashlib
import re
import string
import zlib
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from pageseg.database import Database
from pageseg.dom.elements import HEADINGS
from pageseg.mining.frequencies import Hashes, with_frequencies
from pageseg.mining.outline import Outline

_IDEOGRAPH = re.compile(r"[\u3000-\u30ff\u3400-\u9fff]")
_PUNCTUATION_AS_SPACE = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_COMMON_SHARE = 0.8
_FEWEST_PAGES_FOR_COMMON = 10
_MOST_RARE_SHARE = 0.02
_MOST_RARE = 5


def terms_of(outline: Outline) -> Hashes:
    """The hashes of the page's words. Lists of links change between visits, and count only on a page of links."""
    everything = [chunk.text for chunk in outline.chunks]
    plain = [
        chunk.text
        for chunk in outline.chunks
        if 2 * chunk.linked < len(chunk.text) or outline.regions[chunk.region].tag in HEADINGS
    ]
    texts = plain if 3 * sum(map(len, plain)) > 2 * sum(map(len, everything)) else everything
    text = " ".join(texts).lower()
    words = (text if text.isascii() else _IDEOGRAPH.sub(r" \g<0> ", text)).encode("utf-8", "replace")
    return np.sort(np.fromiter(set(map(zlib.crc32, words.translate(_PUNCTUATION_AS_SPACE).split())), dtype=np.uint32))


def find_duplicates(pages: Sequence[Hashes]) -> list[int]:
    """For each page's terms, the first page with the same terms of middling frequency: itself, for an original."""
    most = max(_FEWEST_PAGES_FOR_COMMON, _COMMON_SHARE * len(pages))
    originals = []
    with closing(Database()) as seen:
        seen.execute("CREATE TABLE firsts (digest PRIMARY KEY, page) WITHOUT ROWID")
        for index, (terms, counts) in enumerate(with_frequencies(pages)):
            middling = terms[(counts > 1) & (counts <= most)]
            # A few words of its own are a time stamp or a counter. More of them are what the page is about.
            rare = np.count_nonzero(counts == 1)
            signed = middling if len(middling) and rare <= min(_MOST_RARE, _MOST_RARE_SHARE * len(middling)) else terms
            digest = hashlib.blake2b(signed.tobytes(), digest_size=16).digest()
            is_new = (
                not len(terms) or seen.execute("INSERT OR IGNORE INTO firsts VALUES (?, ?)", (digest, index)).rowcount
            )
            originals.append(index if is_new else seen.value("SELECT page FROM firsts WHERE digest = ?", digest))
    return originals
