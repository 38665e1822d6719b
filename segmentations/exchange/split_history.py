"""The one split of a collection's exports and releases. Each follows those before it, and tells where it cannot."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from pageseg.splits import TEST, TRAIN, split_sites
from repository.locks import locked_collection
from repository.models import Collection
from segmentations.exchange.frozen_truth import releases_of
from segmentations.exchange.models import ExportedSide
from segmentations.exchange.split_rule import PAGE, Place, Sides, SplitRule

_MOST_NAMED = 5


@dataclass(frozen=True)
class _Given:
    """A release's split, or that of all exports under one rule."""

    title: str
    rule: SplitRule
    sides: Callable[[], Sides]


def usual_rule(collection: Collection) -> SplitRule:
    """That of the newest release that was to have both sides, so that a model from an export can be scored on it."""
    return next((each.rule for each in releases_of(collection) if 0 < each.rule.test_percent < 100), SplitRule())


def choose_splits(collection: Collection, rule: SplitRule, places: Sequence[Place]) -> list[str]:
    """The split of each capture's place. Lock the collection until they are stored.

    Under one rule nothing ever changes sides. The test pages of a smaller share are among those of a larger one.
    """
    alike = [given for given in _given(collection) if given.rule.split_by == rule.split_by]
    settled: dict[Place, str] = {}
    # The nearest share comes last, and decides.
    for given in sorted(alike, key=lambda each: -abs(each.rule.test_percent - rule.test_percent)):
        share = given.rule.test_percent
        binding = {TRAIN: share >= rule.test_percent, TEST: share <= rule.test_percent}
        settled |= {mark: split for mark, split in given.sides().items() if binding[split]}
    earlier = {rule.unit(place): settled[mark] for place in set(places) if (mark := rule.mark(place)) in settled}
    splits = split_sites(Counter(map(rule.unit, places)), rule.test_percent / 100, earlier)
    return [splits[rule.unit(place)] for place in places]


@transaction.atomic
def split_for_export(collection: Collection, rule: SplitRule, places: Sequence[Place]) -> list[str]:
    """As `choose_splits`, and later exports and releases keep to it."""
    locked_collection(collection)
    splits = choose_splits(collection, rule, places)
    sides = {rule.mark(place): split for place, split in zip(places, splits, strict=True)}
    same = {"collection": collection, "split_by": rule.split_by, "test_percent": rule.test_percent}
    rows = (ExportedSide(**same, site=mark.site, page=mark.page, split=split) for mark, split in sides.items())
    ExportedSide.objects.bulk_create(rows, batch_size=500, ignore_conflicts=True)
    return splits


def crossings(collection: Collection, rule: SplitRule, pages: Sequence[tuple[Place, str]]) -> Iterator[str]:
    """Notices of the pages that exports or releases under another rule have on the other side."""
    crossed: dict[str, set[int]] = {TRAIN: set(), TEST: set()}
    titles: dict[str, dict[str, None]] = {TRAIN: {}, TEST: {}}
    others = [given for given in _given(collection) if given.rule != rule]
    marks = [rule.mark(place) for place, _split in pages] if others else []
    for given in others:
        # Where either keeps sites together, one page on the other side spoils its whole site.
        part = "page" if rule.split_by == given.rule.split_by == PAGE else "site"
        theirs = {(getattr(mark, part), split) for mark, split in given.sides().items()}
        for index, (mark, (_place, split)) in enumerate(zip(marks, pages, strict=True)):
            if (getattr(mark, part), TRAIN if split == TEST else TEST) in theirs:
                crossed[split].add(index)
                titles[split][given.title] = None
    messages = {
        TEST: _(
            "Test pages that, or whose sites, are for training in another split: %(count)s. "
            "Do not score on them a model that was trained on: %(others)s."
        ),
        TRAIN: _(
            "Training pages that, or whose sites, are for tests in another split: %(count)s. "
            "Do not score a model that was trained on them on: %(others)s."
        ),
    }
    for split, message in messages.items():
        if names := list(titles[split]):
            shown = [*names[:_MOST_NAMED], "…"] if len(names) > _MOST_NAMED else names
            yield message % {"count": len(crossed[split]), "others": "; ".join(shown)}


def _given(collection: Collection) -> Iterator[_Given]:
    for release in releases_of(collection):
        title = _("release %(name)s (%(rule)s)") % {"name": release.name, "rule": release.rule}
        yield _Given(title, release.rule, release.sides)
    rules = ExportedSide.objects.filter(collection=collection).values_list("split_by", "test_percent")
    for rule in [SplitRule(*each) for each in rules.distinct().order_by("split_by", "test_percent")]:
        yield _Given(_("an export (%(rule)s)") % {"rule": rule}, rule, partial(_exported_sides, collection, rule))


def _exported_sides(collection: Collection, rule: SplitRule) -> Sides:
    rows = ExportedSide.objects.filter(collection=collection, split_by=rule.split_by, test_percent=rule.test_percent)
    return {Place(site, page): split for site, page, split in rows.values_list("site", "page", "split")}
