"""Whether what a page shows now is worth keeping."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.uses.block_marks import MarkFinder
from pageseg.uses.diff import Diff
from pageseg.uses.diff_focus import focused_diff
from pageseg.uses.regions import page_regions
from repository.captures import load_layout, store_snapshot
from repository.models import Capture
from watches.baselines import sound_versions
from watches.checks.doubts import doubts_about
from watches.checks.finding import Finding
from watches.models import Watch, WatchedPage
from watches.vocabulary import Outcome
from watches.watch_settings import focus_of


@dataclass(frozen=True)
class _Version:
    layout: Layout

    @classmethod
    def of(cls, layout: Layout | None) -> "_Version":
        assert layout is not None
        return cls(layout)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return page_regions(self.layout)


def judge(watched: WatchedPage, baseline: Capture | None, snapshot: Snapshot) -> Finding:
    watch = watched.watch
    if baseline is None:
        return Finding(Outcome.FIRST, version=store_snapshot(snapshot, watch.owner))
    old, new = _Version.of(load_layout(baseline)), _Version.of(snapshot.layout)
    if adopted := _adopted(watched, baseline, old, new):
        return adopted
    doubts = doubts_about(old.layout, baseline.notes, new.layout, snapshot.notes)
    if doubts.is_hollow:
        return Finding(Outcome.INCOMPLETE, doubts.reason, is_certain=False, baseline=baseline)
    finding = _compared(watch, baseline, old, new)
    if finding.outcome != Outcome.KEPT:
        return replace(finding, reason=_blindness(watch, new))
    if doubts.reason and watched.outcome != Outcome.RETRY:
        return Finding(Outcome.RETRY, doubts.reason, baseline=baseline)
    return replace(finding, reason=doubts.reason, version=store_snapshot(snapshot, watch.owner))


def _adopted(watched: WatchedPage, baseline: Capture, old: _Version, new: _Version) -> Finding | None:
    """A person or another watch may have captured this very change, which is then not stored twice."""
    watch = watched.watch
    newest = sound_versions(watched.page, watched.view).filter(pk__gt=baseline.pk).last()
    if newest is None:
        return None
    theirs = _Version.of(load_layout(newest))
    if _diff(watch, theirs, new).should_keep(watch.threshold):
        return None
    finding = _compared(watch, baseline, old, theirs)
    if finding.outcome == Outcome.KEPT:
        return replace(finding, version=newest)
    # It takes the baseline's place however little the watched blocks changed, or the page would stay in doubt.
    doubts = doubts_about(old.layout, baseline.notes, theirs.layout, newest.notes)
    is_in_doubt = watched.trouble == Outcome.INCOMPLETE and doubts.is_hollow
    return replace(finding, outcome=Outcome.KEPT, version=newest) if is_in_doubt else None


def _compared(watch: Watch, baseline: Capture, old: _Version, new: _Version) -> Finding:
    diff = _diff(watch, old, new)
    outcome = Outcome.KEPT if diff.should_keep(watch.threshold) else Outcome.MINOR if diff.changes else Outcome.SAME
    return Finding(outcome, baseline=baseline, importance=round(diff.importance, 4), diff=diff)


def _blindness(watch: Watch, new: _Version) -> str:
    """A warning where "no change" is true only because there is nothing to look at."""
    marks = focus_of(watch).watched
    if not marks or any(map(MarkFinder(new.layout, new.blocks).nodes_of, marks)):
        return ""
    return _("The page has none of the watched blocks. You are told if one appears. Otherwise, point at others.")


def _diff(watch: Watch, old: _Version, new: _Version) -> Diff:
    return focused_diff(old.layout, old.blocks, new.layout, new.blocks, focus_of(watch))
