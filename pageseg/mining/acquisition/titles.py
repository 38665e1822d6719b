"""What a window's title is about, once the words that the site puts in every title are gone."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pageseg.mining.acquisition.values import Words, words_of
from pageseg.mining.phrases import title_parts

_REMARK = re.compile(r"\([^)]*\)|\[[^]]*\]")
_LEAST_TITLES = 4
_NEARLY_ALL = 0.9
_LONGEST_NAME = 40


class SiteWording:
    """The words that open and close nearly all of some pages' titles."""

    def __init__(self, titles: Iterable[str] = ()) -> None:
        distinct = [tuple(title.split()) for title in set(titles)]
        self._opening = " ".join(_shared_start(distinct))
        self._closing = " ".join(reversed(_shared_start([words[::-1] for words in distinct])))

    def subject(self, title: str) -> str:
        return title.removeprefix(self._opening).removesuffix(self._closing).strip() or title


def _shared_start(titles: list[Words]) -> Words:
    starts = Counter(words[:length] for words in titles for length in range(1, len(words)))
    shared = (start for start, count in starts.items() if count >= max(_LEAST_TITLES, _NEARLY_ALL * len(titles)))
    return max(shared, key=len, default=())


@dataclass(frozen=True)
class Title:
    words: frozenset[str]
    parts: tuple[Words, ...]
    """The stretches of its subject, without a byline and remarks."""

    @classmethod
    def read(cls, text: str, site: SiteWording, bylines: Iterable[str] = ()) -> "Title":
        subject = site.subject(text)
        for word in bylines:
            subject = subject.rpartition(f" {word} ")[0] or subject
        subject = _REMARK.sub("|", subject)
        return cls(frozenset(words_of(text)), tuple(filter(None, map(words_of, title_parts(subject, at_colons=True)))))

    def likeness(self, words: Words) -> float:
        """From 0 to 1: how well the words pass for what the title is about."""
        shared = sum(word in self.words for word in words)
        if not shared or not self.parts:
            return 0.0
        # A title may be cut short, and a heading may add a subtitle, a format or features.
        is_extension = len(words) <= _LONGEST_NAME and any(
            (len(part) >= min(3, len(words) / 2) and words[: len(part)] == part)
            or (len(part) > 1 and words[0] in part and set(part) <= set(words))
            for part in self.parts
        )
        if shared * 3 < len(words) and not is_extension:
            return 0.0
        precision = max((shared / len(words)) ** (1 if shared > 3 else 2), 0.8 * is_extension)
        opening = max(1 if _open_alike(part, words) else 0.6 * (part[0] == words[0]) for part in self.parts)
        in_subject = sum(any(word in part for part in self.parts) for word in words)
        coverage = min(1.0, in_subject / max(map(len, self.parts)))
        return precision * (0.3 + 0.25 * opening + 0.45 * coverage)


def _open_alike(first: Words, second: Words) -> bool:
    return all(one == other for one, other in zip(first[:3], second, strict=False))
