"""The one split of a collection's exports and releases. Each follows those before it, and tells where it cannot."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from pageseg.splits import TEST, TRAIN, split_sites
from repository.locks import locked_collection
from repository.models import Collection
from segmentations.exchange.frozen_truth import FrozenTruth, releases_of
from segmentations.exchange.models import ExportedSide
from segmentations.exchange.split_rule import PAGE, Place, Sides, SplitRule

_MOST_NAMED = 3


@dataclass(frozen=True)
class _Given:
    """The split of all exports and releases under one rule."""

    collection: Collection
    rule: SplitRule
    releases: list[FrozenTruth]

    def __str__(self) -> str:
        names = [release.name for release in self.releases]
        shown = [*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names
        return f"{self.rule} ({', '.join(shown)})" if names else str(self.rule)

    def sides(self) -> Sides:
        """A release of MoB 0.1.0 has them only in its pages."""
        frozen = {mark: split for release in reversed(self.releases) for mark, split in release.sides().items()}
        rows = ExportedSide.objects.filter(collection=self.collection, **asdict(self.rule))
        return frozen | {Place(site, page): split for site, page, split in rows.values_list("site", "page", "split")}


def usual_rule(collection: Collection) -> SplitRule:
    """That of the newest release that was to have both sides, so that a model from an export can be scored on it."""
    return next((each.rule for each in releases_of(collection) if 0 < each.rule.test_percent < 100), SplitRule())


@transaction.atomic
def settle_splits(collection: Collection, rule: SplitRule, places: Sequence[Place]) -> list[str]:
    """The split of each capture's place, to which later exports and releases keep.

    Under one rule nothing ever changes sides. The test pages of a smaller share are among those of a larger one.
    """
    locked_collection(collection)
    alike = [given for given in _given(collection) if given.rule.split_by == rule.split_by]
    settled: dict[Place, str] = {}
    # The nearest share comes last, and decides.
    for given in sorted(alike, key=lambda each: -abs(each.rule.test_percent - rule.test_percent)):
        share = given.rule.test_percent
        binding = {TRAIN: share >= rule.test_percent, TEST: share <= rule.test_percent}
        settled |= {mark: split for mark, split in given.sides().items() if binding[split]}
    marks = {rule.unit(place): rule.mark(place) for place in places}
    earlier = {unit: settled[mark] for unit, mark in marks.items() if mark in settled}
    splits = split_sites(Counter(map(rule.unit, places)), rule.test_percent / 100, earlier)
    rows = (
        ExportedSide(collection=collection, **asdict(rule), site=mark.site, page=mark.page, split=splits[unit])
        for unit, mark in marks.items()
    )
    ExportedSide.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
    return [splits[rule.unit(place)] for place in places]


def crossings(collection: Collection, rule: SplitRule, pages: Sequence[tuple[Place, str]]) -> Iterator[str]:
    """Notices of the pages that exports or releases under another rule have on the other side."""
    crossed: dict[str, set[int]] = {TRAIN: set(), TEST: set()}
    titles: dict[str, list[str]] = {TRAIN: [], TEST: []}
    others = [given for given in _given(collection) if given.rule != rule]
    marks = [(rule.mark(place), split) for place, split in pages] if others else []
    for given in others:
        # Where either keeps sites together, one page on the other side spoils its whole site.
        part = "page" if rule.split_by == given.rule.split_by == PAGE else "site"
        theirs = {(getattr(mark, part), split) for mark, split in given.sides().items()}
        for own, opposite in ((TRAIN, TEST), (TEST, TRAIN)):
            found = {
                index
                for index, (mark, split) in enumerate(marks)
                if split == own and (getattr(mark, part), opposite) in theirs
            }
            if found:
                crossed[own] |= found
                titles[own].append(str(given))
    messages = {
        TEST: _(
            "Test pages on the training side of exports or releases with other settings: %(count)s. "
            "A model that was trained there scores too well here. Those are split %(others)s."
        ),
        TRAIN: _(
            "Training pages on the test side of exports or releases with other settings: %(count)s. "
            "A model that is trained here scores too well there. Those are split %(others)s."
        ),
    }
    for split, message in messages.items():
        if titles[split]:
            yield message % {"count": len(crossed[split]), "others": "; ".join(titles[split])}


def _given(collection: Collection) -> list[_Given]:
    releases = releases_of(collection)
    stored = ExportedSide.objects.filter(collection=collection).values_list("split_by", "test_percent").distinct()
    rules = sorted({SplitRule(*each) for each in stored} | {release.rule for release in releases})
    return [_Given(collection, rule, [each for each in releases if each.rule == rule]) for rule in rules]
