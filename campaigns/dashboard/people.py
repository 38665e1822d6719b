"""The work that each person has done in a campaign, and how reliable they are in its collection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Avg, Count, Max, Q, Sum

from accounts.models import User
from campaigns.models import Campaign, Member, Outcome, Participant, Purpose, Reliability, Report
from campaigns.paid.completion import COUNTED
from pageseg.consensus.weighted import Person
from pageseg.metrics.table import Cell, Table

_SENT = Q(outcome=Outcome.SENT)
_COLUMNS = (
    *("person", "joined", "pages", "training_pages", "checks", "skipped", "reported", "revised"),
    *("minutes", "minutes_per_page", "f1_against_result", "f1_in_checks", "reliability", "label_accuracy", "last_sent"),
)
_PAID_COLUMNS = (
    *("participant_id", "service", "study_id", "session_id", "pages_counted", "pages_owed", "check_scores"),
    *("finished", "ending", "code", "removed"),
)


@dataclass(frozen=True)
class Work:
    user: User
    member: Member | None
    """None for somebody who segmented the campaign's pages without joining it."""
    learnt: Person | None
    participant: Participant | None = None
    check_scores: Sequence[float] = ()
    """Of a participant, in the order in which they sent them."""
    counted: int = 0
    """Towards a participant's code."""
    pages: int = 0
    training: int = 0
    checks: int = 0
    skipped: int = 0
    reported: int = 0
    revised: int = 0
    total_seconds: float | None = None
    mean_seconds: float | None = None
    mean_f1: float | None = None
    check_f1: float | None = None
    last_sent: datetime | None = None

    @property
    def is_removed(self) -> bool:
        return self.user.suspended or bool(self.member and self.member.is_removed)


def work_done(campaign: Campaign, only: User | None = None) -> list[Work]:
    """The most reliable first."""
    whose = {"user": only} if only else {}
    figures = {
        "pages": Count("pk", filter=_SENT),
        "counted": Count("pk", filter=COUNTED),
        "training": Count("pk", filter=_SENT & Q(purpose=Purpose.TRAINING)),
        "checks": Count("pk", filter=_SENT & Q(purpose=Purpose.CHECK)),
        "skipped": Count("pk", filter=Q(outcome=Outcome.SKIPPED)),
        "reported": Count("pk", filter=Q(report__gt=Report.NONE)),
        "revised": Count("pk", filter=_SENT & Q(uploads__gt=1)),
        "total_seconds": Sum("seconds", filter=_SENT),
        "mean_seconds": Avg("seconds", filter=_SENT),
        # A withdrawn training page or check keeps its score.
        "mean_f1": Avg("f1"),
        "check_f1": Avg("f1", filter=Q(purpose=Purpose.CHECK)),
        "last_sent": Max("sent_at", filter=_SENT),
    }
    rows: Iterable[Any] = campaign.turns.filter(**whose).values("user").annotate(**figures)
    done = {row.pop("user"): row for row in rows}
    members = {member.user_id: member for member in campaign.members.filter(**whose)}
    learnt = {row.user_id: row.person for row in Reliability.objects.filter(collection=campaign.collection_id, **whose)}
    paid, scores = {each.user_id: each for each in campaign.participants.filter(**whose)}, defaultdict(list)
    checks = campaign.turns.filter(purpose=Purpose.CHECK, user__is_participant=True, **whose)
    for user_id, score in checks.order_by("sent_at").values_list("user", "f1"):
        if score is not None:
            scores[user_id].append(score)
    people = [
        Work(user, members.get(pk), learnt.get(pk), paid.get(pk), scores[pk], **done.get(pk, {}))
        for pk, user in User.objects.in_bulk(done.keys() | members.keys()).items()
        # A suspended participant may still ask to be paid.
        if pk in paid or not user.suspended
    ]
    return sorted(people, key=lambda work: (-work.learnt.reliability if work.learnt else 0, work.user.name))


def work_table(campaign: Campaign) -> Table:
    people = work_done(campaign)
    if not (campaign.paid_pages or any(work.participant for work in people)):
        return Table(_COLUMNS, [_row(work) for work in people])
    return Table((*_COLUMNS, *_PAID_COLUMNS), [_row(work) + _paid_row(work) for work in people])


def pooled_confusions(people: Iterable[Work]) -> dict[str, Counter[str]]:
    """By true label, how often each label was given."""
    pooled: dict[str, Counter[str]] = defaultdict(Counter)
    for work in people:
        for true, given in work.learnt.confusions.items() if work.learnt else ():
            pooled[true].update(given)
    return pooled


def _row(work: Work) -> list[Cell]:
    learnt = work.learnt
    minutes = [seconds and seconds / 60 for seconds in (work.total_seconds, work.mean_seconds)]
    shares = [work.mean_f1, work.check_f1, *((learnt.reliability, learnt.label_accuracy) if learnt else (None, None))]
    return [
        work.user.name,
        _moment(work.member.joined_at if work.member else None),
        *(work.pages, work.training, work.checks, work.skipped, work.reported, work.revised),
        *(figure and round(figure, 3) for figure in (*minutes, *shares)),
        _moment(work.last_sent),
    ]


def _paid_row(work: Work) -> list[Cell]:
    if (paid := work.participant) is None:
        return [None for _column in _PAID_COLUMNS]
    return [
        *(paid.service_id, paid.service, paid.study_id, paid.session_id, work.counted, paid.pages_owed),
        " ".join(f"{score:.3f}" for score in work.check_scores),
        *(_moment(paid.finished_at), paid.ending, paid.code, "yes" if work.is_removed else "no"),
    ]


def _moment(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None
