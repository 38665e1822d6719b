"""Who was given a segmenter's blocks to start from, and the mark that their work on that page then bears."""

from collections.abc import Callable, Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.assistance import joined
from pageseg.rules import Problem
from repository.locks import lock_capture
from repository.models import Capture, Page
from repository.visibility import PageGone
from segmentations.models import Assist, Kind, Segmentation

UNASSISTED_RULES: list[Callable[[Page], bool]] = []
"""Each is true of a page on which nobody gets a segmenter's blocks, and no new work that began from them counts."""


def must_be_unassisted(page: Page) -> bool:
    return any(rule(page) for rule in UNASSISTED_RULES)


def assists_of(user: User, page_id: UUID) -> tuple[str, ...]:
    return joined(Assist.objects.filter(user=user, page=page_id).values_list("segmenter", flat=True))


@transaction.atomic(savepoint=False)
def note_assists(user: User, capture: Capture, segmenters: Iterable[str]) -> None:
    """Call before the blocks leave the server. It holds for all that they send on the page from then on."""
    if rows := [Assist(user=user, page_id=capture.page_id, segmenter=name) for name in segmenters]:
        if not lock_capture(capture.pk):
            raise PageGone
        Assist.objects.bulk_create(rows, ignore_conflicts=True)


def note_start(user: User, start: Segmentation) -> None:
    """For a reviewer who goes on from stored blocks, which may be an algorithm's."""
    note_assists(user, start.capture, [start.name] if start.kind == Kind.ALGORITHM else start.assisted_by)


def mark_of(capture: Capture, author: User, kind: str, declared: Iterable[str]) -> tuple[str, ...]:
    """For what a person sends. A reviewer's reference also rests on the work that they had before them."""
    note_assists(author, capture, declared)
    own = assists_of(author, capture.page_id)
    if kind != Kind.REFERENCE:
        return own
    reviewed = capture.segmentations.filter(is_current=True).exclude(kind=Kind.ALGORITHM)
    return joined(own, *reviewed.values_list("assisted_by", flat=True))


def not_counted(segmenters: Iterable[str]) -> Problem:
    message = _(
        "You have had blocks by %(segmenters)s for this page, and its campaign takes only unassisted work. "
        "What you send here is kept but does not count."
    )
    return Problem("assisted", message % {"segmenters": ", ".join(segmenters)})


def on_account_closed(user: User, **_arguments: Any) -> None:
    Assist.objects.filter(user=user).delete()
