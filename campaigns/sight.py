"""Who has seen other people's blocks on a page, and what that means for the work that they send afterwards."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from campaigns.locks import locked, task_ids_of
from campaigns.models import Campaign, Outcome, Purpose, Sight, Stage, Task, Turn
from campaigns.models.tasks import HIDDEN_STAGES
from campaigns.visibility import hiding_tasks
from pageseg.rules import Problem, Refusal
from repository.models import Capture, Page
from repository.planner_hint import filter_without_index
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft
from segmentations.succession import work_to_replace
from segmentations.visibility import blocks_filter

_MAY_LOOK = Q(outcome=Outcome.SENT) | Q(sight__gt=Sight.BLIND)
_LOOKED = Q(sight=Sight.LOOKED)
_COULD_SEE = Q(sight=Sight.COULD_SEE) | Q(vote__isnull=False, campaign__is_running=False)
# A check can be corrected until they ask for its blocks, as any page can.
_HAD_THE_ANSWER = Q(vote__isnull=False, task__stage=Stage.GOLD, campaign__is_running=True) & (
    Q(purpose=Purpose.TRAINING) | Q(purpose=Purpose.CHECK, sight__gt=Sight.BLIND)
)


def look(viewer: Viewer, page_id: UUID) -> bool:
    """Records that they asked for the page's blocks, if they have sent theirs wherever a campaign waits for them.

    On a gold page too, so that nobody learns that it is a check while they can still change their blocks.
    A training page's feedback waits for no other campaign, since they can send nothing more for that page.
    """
    if not viewer.is_authenticated:
        return False
    sent = Turn.objects.filter(_MAY_LOOK, user=viewer.pk, task__page=page_id)
    sights = dict(sent.values_list("task", "sight"))
    if not sights:
        return False
    hiding = hiding_tasks(viewer)
    is_awaited = hiding is not None and hiding.filter(page=page_id).exclude(pk__in=sights).exists()
    trained = sent.filter(purpose=Purpose.TRAINING, task__stage=Stage.GOLD, campaign__is_running=True)
    if is_awaited and not trained.exists():
        return False
    if min(sights.values()) < Sight.LOOKED:
        with transaction.atomic():
            list(locked(Task.objects.filter(pk__in=sights)).values_list("pk"))
            sent.update(sight=Sight.LOOKED)
    return True


def note_closing(campaign: Campaign) -> None:
    """Its pages are open to all now, which reopening it does not undo. Call with it locked."""
    sent = campaign.turns.filter(sight=Sight.BLIND, vote__isnull=False)
    list(locked(Task.objects.filter(pk__in=sent.values("task"))).values_list("pk"))
    sent.update(sight=Sight.COULD_SEE)


def with_known_score(user: User, turns: QuerySet[Turn]) -> QuerySet[Turn]:
    """Those of their turns whose score may be shown. Any other's would tell them how to change their blocks."""
    return turns.filter(blocks_filter(user, "task__page__") | _LOOKED, user=user)


def blind_work_rule(capture: Capture, draft: Draft) -> Problem | None:
    """Sets aside what a person sends once they could have seen other people's blocks on the page."""
    if draft.kind != Kind.MANUAL or draft.imported or draft.author is None:
        return None
    if not (task_ids := task_ids_of(capture.page_id)):
        return None
    if Turn.objects.filter(_HAD_THE_ANSWER, task__in=task_ids, user=draft.author).exists():
        message = _("You have had the answer to this gold page, so your first blocks stand. Go to the next page.")
        raise Refusal(Problem("gold_page_done", message, field="capture"))
    replaced = work_to_replace(capture, draft.author, draft.replaces) if draft.replaces else None
    if not is_too_late(draft.author, capture.page_id, {draft.granularity, (replaced or draft).granularity}):
        return None
    message = _(
        "You could see other people's blocks on this page, so these are kept but do not count. "
        "Any blocks that you sent before then still count."
    )
    return Problem("not_blind", message)


def is_too_late(user: User, page_id: UUID, granularities: Collection[int]) -> bool:
    hiding = Task.objects.filter(page=page_id, campaign__is_running=True, stage__in=HIDDEN_STAGES)
    own = filter_without_index(Turn.objects.filter(task__page=page_id), Q(user=user))
    # Nearly every upload in a campaign ends here, in a third of the time that the whole rule takes.
    if not may(user, Action.REVIEW) and hiding.exists() and not own.filter(_LOOKED | _COULD_SEE).exists():
        return False
    return Page.objects.filter(pages_too_late(user, granularities), pk=page_id).exists()


def pages_too_late(user: User, granularities: Collection[int] = ()) -> Q:
    """Those on which their work at one of the granularities is set aside. With none, work that no campaign asks for."""
    tasks = Task.objects.filter(page=OuterRef("pk"))
    running = tasks.filter(campaign__is_running=True)
    own = filter_without_index(Turn.objects.all(), Q(user=user)).filter(task__page=OuterRef("pk"))
    # Having merely been able to look matters while a campaign runs, unless that asks for another granularity.
    asked = Q(*(Exists(running.filter(campaign__granularity=level)) for level in granularities))
    could_see = Q(Exists(own.filter(_COULD_SEE)))
    if asked:
        could_see &= ~asked | Q(Exists(own.filter(_could_see_at(granularities))))
    hidden = Q(Exists(running.filter(stage__in=HIDDEN_STAGES)))
    if may(user, Action.REVIEW):
        # A reviewer can see a gold page, and is handed it like any member.
        blind = Q(Exists(own.filter(task__stage=Stage.GOLD, leased_at__isnull=False)))
        if (hiding := hiding_tasks(user)) is not None:
            blind |= Q(Exists(hiding.filter(page=OuterRef("pk"))))
        hidden &= blind
    # Once no campaign runs, it is an ordinary page again for everybody but their members.
    was_member = ~Exists(running) & Exists(tasks.filter(campaign__members__user=user))
    saw = Exists(own.filter(_LOOKED)) | (Exists(running) & (could_see | ~hidden)) | was_member
    to_copy = Segmentation.objects.filter(Q(kind=Kind.REFERENCE) | (Q(kind=Kind.MANUAL) & ~Q(author=user)))
    return Q(saw, Exists(to_copy.filter(capture__page=OuterRef("pk"))))


def spent_turns(campaign: Campaign) -> QuerySet[Turn]:
    """Turns, in whichever campaign, after which the person's work on that page would not count for this one."""
    return Turn.objects.filter(_LOOKED | _could_see_at([campaign.granularity]) | _HAD_THE_ANSWER)


def _could_see_at(granularities: Collection[int]) -> Q:
    return _COULD_SEE & Q(campaign__granularity__in=granularities)
