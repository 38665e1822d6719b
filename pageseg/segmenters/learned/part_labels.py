"""The labels of the parts that are blocks."""

from collections.abc import Sequence

import numpy as np

from pageseg.boxes import areas
from pageseg.default_labels import default_label
from pageseg.learners.arrays import Floats
from pageseg.segmenters.learned.cuts import Cuts
from pageseg.segmenters.learned.declarations import label_odds
from pageseg.segmenters.learned.description import Views
from pageseg.segmenters.learned.evidence import Evidence
from pageseg.segmenters.learned.judges import Classifier
from pageseg.segmenters.learned.landmarks import ASIDE, BELIEF, FOOTER, HEADER, LANDMARKS, NAV
from pageseg.segmenters.learned.parts import Parts
from pageseg.segmenters.learned.sums import CHARACTERS, FIELDS, IN_ITEMS, LINKED, PICTURES, WEIGHT

_CAPTION, _SENTENCE = 15, 60
_PROSE = 250
_KEPT_INSIDE = ("ad", "comments", "form")


class PartLabels:
    def __init__(
        self,
        labels: Sequence[str],
        labeller: Classifier | None,
        views: Views,
        evidence: Evidence,
        parts: Parts,
        cuts: Cuts,
    ) -> None:
        self._labels, self._evidence, self._parts, self._openings = labels, evidence, parts, cuts.openings
        self._meanings = [default_label(label) for label in labels]
        self._coarse, self._fine = max(evidence.chances), min(evidence.chances)
        self._has_landmarks = views.cues is not None
        self._odds: dict[tuple[int, bool], Floats] = {}
        if labeller is not None:
            judged = {
                (part, self.is_coarse(level))
                for level, cut in cuts.parts.items()
                if level >= self._fine
                for part in cut
            }
            if not evidence.follows_authors:
                judged |= {(part, False) for part in np.flatnonzero(cuts.openings.runs).tolist()}
            for is_coarse, level in ((False, self._fine), (True, self._coarse)):
                if listed := sorted(part for part, kind in judged if kind == is_coarse):
                    chosen = np.array([self._chief_candidate(part) for part in listed])
                    odds = labeller.probabilities(views.of_blocks(chosen, level))
                    odds = label_odds(odds, labels, evidence.contents.candidates, chosen, evidence.declared)
                    self._odds |= {
                        (part, is_coarse): row / max(row.sum(), 1e-9) for part, row in zip(listed, odds, strict=True)
                    }
        self._of_runs: dict[int, str | None] = {}

    def is_coarse(self, granularity: int) -> bool:
        return 2 * granularity > self._coarse + self._fine

    def of(self, part: int, granularity: int, outer: str | None) -> str | None:
        """`outer` is the label of the block that it lies in."""
        if not self._labels and not self._evidence.follows_authors:
            return None
        is_coarse = self.is_coarse(granularity)
        odds = self._odds.get((part, is_coarse))
        if run := int(self._openings.runs[part]):
            if run not in self._of_runs:
                self._of_runs[run] = self._of_run(run, outer)
            return self._of_runs[run]
        if self._evidence.follows_authors:
            if outer in _KEPT_INSIDE:
                return outer
            return (part and self._landmark(part, is_coarse, odds, outer)) or self._content(part, odds, outer)
        return outer if odds is None else self._labels[int(odds.argmax())]

    def _of_run(self, run: int, outer: str | None) -> str | None:
        if self._evidence.follows_authors:
            return "comments" if outer == "comments" else "item"
        if "item" in self._meanings:
            return self._labels[self._meanings.index("item")]
        members = np.flatnonzero(self._openings.runs == run).tolist()
        return self._labels[np.sum([self._odds[part, False] for part in members], axis=0).argmax()]

    def _landmark(self, part: int, is_coarse: bool, odds: Floats | None, outer: str | None) -> str | None:
        parts = self._parts
        sums, shares = parts.sums[part], parts.landmarks[part]
        if self._evidence.declared.get(int(parts.candidates[part])) == "ad" or sums[IN_ITEMS] > sums[WEIGHT] / 2:
            return None
        if not is_coarse and sums[CHARACTERS] < _SENTENCE and self._is_advert(part, odds):
            return None
        if odds is not None and not self._has_landmarks:
            learned = dict(zip(self._meanings, odds.tolist(), strict=True))
            shares = np.maximum(shares, [learned.get(label, 0) for label in LANDMARKS])
        elif shares[ASIDE] > BELIEF and self._has_content_beside(part):
            shares = np.where(np.arange(len(LANDMARKS)) == ASIDE, 0, shares)
        surplus = (shares - BELIEF).tolist()
        surplus[FOOTER] += BELIEF / 2 * (outer == "footer")
        # A header's menu is the header at a coarse granularity, and the navigation at a fine one.
        for rivals in ((HEADER, FOOTER), (NAV, ASIDE))[:: 1 if is_coarse else -1]:
            if surplus[best := max(rivals, key=surplus.__getitem__)] > 0:
                is_search_box = not is_coarse and best in (HEADER, ASIDE) and self._is_form(part, _CAPTION)
                return "form" if is_search_box else LANDMARKS[best]
        return None

    def _has_content_beside(self, part: int) -> bool:
        """A wordy sidebar does not make a sidebar of the story next to it."""
        parts = self._parts
        while len(children := parts.tree.children[part]) == 1:
            part = children[0]
        is_large = areas(parts.edges[children]) > areas(parts.edges[part]) / 2
        return bool((parts.landmarks[children, ASIDE][is_large] < BELIEF * 0.7).any())

    def _is_advert(self, part: int, odds: Floats | None) -> bool:
        if odds is None or "ad" not in self._meanings:
            return False
        return bool(self._parts.sums[part, PICTURES] and odds[self._meanings.index("ad")] > 0.5)

    def _is_form(self, part: int, most_characters: int) -> bool:
        sums = self._parts.sums[part]
        return bool(sums[FIELDS] and sums[CHARACTERS] < most_characters and 3 * sums[LINKED] <= sums[CHARACTERS])

    def _content(self, part: int, odds: Floats | None, outer: str | None) -> str:
        sums = self._parts.sums[part]
        declared = self._evidence.declared.get(int(self._parts.candidates[part]))
        if declared in _KEPT_INSIDE:
            return declared
        if self._openings.is_grid[part]:
            return "section"
        learned = None if odds is None else self._meanings[int(odds.argmax())]
        if part and not self._openings.item_counts[part]:
            if self._is_form(part, _PROSE) and (learned == "form" or not sums[PICTURES]):
                return "form"
            if sums[PICTURES] and sums[CHARACTERS] < _SENTENCE and (learned or not sums[CHARACTERS]):
                return "ad" if learned == "ad" else "media"
        if odds is None:
            return outer if outer and outer not in ("item", "media") else "section"
        is_prose = sums[CHARACTERS] - sums[LINKED] >= _PROSE and sums[IN_ITEMS] < sums[WEIGHT] / 2
        is_continued = outer == "article" and self._evidence.contents.is_running_text[self._chief_candidate(part)]
        is_main = sums[WEIGHT] > self._parts.sums[0, WEIGHT] / 2
        return "article" if is_prose or is_continued or is_main or declared == "article" else "section"

    def _chief_candidate(self, part: int) -> int:
        """A run is judged by its weightiest element."""
        parts = self._parts
        while parts.candidates[part] < 0 and parts.tree.children[part]:
            part = max(parts.tree.children[part], key=lambda child: parts.sums[child, WEIGHT])
        own = int(parts.candidates[part])
        return own if own >= 0 else int(self._evidence.contents.candidates.owners[parts.starts[part]])
