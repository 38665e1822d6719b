"""A collection's algorithms in order. Runs are ranked only beside those on the same pages."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Max, QuerySet
from django.utils.translation import gettext

from evaluation.models import Run, Split


@dataclass(frozen=True)
class Board:
    """What runs are scored on: a release or one of its splits, or else the ground truth of their day."""

    release: str = ""
    split: str = ""
    granularity: int | None = None

    @property
    def parameters(self) -> dict[str, str]:
        granularity = "" if self.granularity is None else str(self.granularity)
        return {"release": self.release, "split": self.split, "granularity": granularity}

    @property
    def query(self) -> str:
        return urlencode(self.parameters)

    def __str__(self) -> str:
        parts = [
            gettext("Release %(name)s") % {"name": self.release} if self.release else gettext("Current ground truth")
        ]
        if self.split:
            parts.append(str(Split(self.split).label))
        if self.granularity is not None:
            parts.append(gettext("Granularity %(level)s") % {"level": self.granularity})
        return " · ".join(parts)


@dataclass(frozen=True)
class Standing:
    run: Run
    rank: int | None
    """None for a run that was trained on these pages, assisted their ground truth, or is outdated."""
    outdated: bool
    """It was scored against another ground truth than the board's newest run."""


def board_of(run: Run) -> Board:
    return Board(run.release.name if run.release else "", run.split, run.granularity)


def boards(runs: QuerySet[Run]) -> list[Board]:
    """Those that have a finished run, the latest used first."""
    groups = runs.exclude(f1=None).values_list("release__name", "split", "granularity")
    latest = groups.annotate(latest=Max("created_at")).order_by("-latest")
    return [Board(release or "", split, granularity) for release, split, granularity, _ in latest]


def newest_board(runs: QuerySet[Run]) -> Board:
    return next(iter(boards(runs)), Board())


def rank(runs: QuerySet[Run], board: Board) -> list[Standing]:
    """Each person's latest run of each algorithm and version, by overall F1."""
    runs = runs.exclude(f1=None).filter(
        release__name=board.release or None, split=board.split, granularity=board.granularity
    )
    latest = {tuple(key): pk for pk, *key in runs.order_by("pk").values_list("pk", "algorithm", "version", "owner")}
    shown = list(runs.filter(pk__in=latest.values()).order_by("-f1", "pk"))
    newest = max(shown, key=lambda run: (run.edition or 0, run.pk), default=None)
    current = [run for run in shown if newest and run.truth_digest == newest.truth_digest]
    ranked = [run for run in current if not (run.trained_on or run.assisted_on)]
    scores = [run.f1 for run in ranked]
    return [
        *(Standing(run, scores.index(run.f1) + 1, False) for run in ranked),
        *(Standing(run, None, run not in current) for run in shown if run not in ranked),
    ]
