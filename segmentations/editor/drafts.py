"""Keeping and discarding a person's drafts. Nobody else ever reads them."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.rules import Problem, Refusal
from repository.locks import lock_capture
from repository.models import Capture
from repository.visibility import PageGone
from segmentations.editor.models import EditorDraft

MOST_DRAFTS = 200


def drafts_of(user: User, capture: Capture) -> QuerySet[EditorDraft]:
    return EditorDraft.objects.filter(author=user, capture=capture).order_by("-stored_at")


@transaction.atomic
def keep_draft(draft: EditorDraft) -> None:
    """Stores it in place of the drafts that it covers. One that arrives after a later state of itself is dropped."""
    if not lock_capture(draft.capture_id):
        raise PageGone
    kept = drafts_of(draft.author, draft.capture)
    for sitting, version, covers in kept.values_list("sitting", "version", "covers"):
        if {**covers, sitting: version}.get(draft.sitting, 0) >= draft.version:
            return
    discard_drafts(draft.author, draft.capture, {**draft.covers, draft.sitting: draft.version})
    if draft.author.drafts.count() >= MOST_DRAFTS:
        message = _("The server keeps %(limit)s drafts for you. Send or discard some of those in My work.")
        raise Refusal(Problem("too_many_drafts", message % {"limit": MOST_DRAFTS}))
    draft.edited_at = draft.edited_at and min(draft.edited_at, timezone.now())
    draft.save(force_insert=True)


@transaction.atomic
def discard_drafts(user: User, capture: Capture, versions: Mapping[str, int]) -> None:
    """A draft that has been edited since the given version of its sitting stays."""
    lock_capture(capture.pk)
    kept = drafts_of(user, capture)
    rows = kept.values_list("pk", "sitting", "version")
    kept.filter(pk__in=[pk for pk, sitting, version in rows if version <= versions.get(sitting, 0)]).delete()


def on_account_closed(user: User, **_: Any) -> None:
    user.drafts.all().delete()
