"""What the editor's script starts from."""

from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language

from accounts.models import User
from pageseg.segmenters import DEFAULT_GRANULARITY
from repository.labels import offered_labels
from repository.models import Capture
from segmentations.best.best_read import usual_granularity
from segmentations.editor.assignments import Assignment
from segmentations.editor.drafts import drafts_of
from segmentations.editor.serializers import KeptWorkSerializer
from segmentations.models import Kind, Segmentation, at_granularity
from segmentations.succession import last_set_aside


def own_work(user: User, capture: Capture, assignment: Assignment) -> list[Segmentation]:
    """What the person may reopen, newest first. Nobody else's blocks reach the editor: they would bias the truth."""
    if assignment.blocks is not None or assignment.draft_name:
        return []
    own = user.segmentations.filter(at_granularity(assignment.granularity), capture=capture, kind=Kind.MANUAL)
    later = own.filter(granularity=OuterRef("granularity"), revision__gt=OuterRef("revision"), is_set_aside=True)
    return list(own.filter(last_set_aside() | Q(~Exists(later), is_current=True)).order_by("-created_at"))


def kept_work(user: User, capture: Capture, assignment: Assignment) -> dict[str, Any]:
    drafts = drafts_of(user, capture).filter(name=assignment.draft_name)
    return KeptWorkSerializer({"drafts": drafts, "sent": own_work(user, capture, assignment)}).data


def editor_setup(
    user: User, capture: Capture, assignment: Assignment, wanted: int | None, *, is_assisted: bool
) -> dict[str, Any]:
    """`Setup` of static/editor/site/main.js. `wanted` is the granularity that the address names."""
    kept = kept_work(user, capture, assignment)
    own = kept["sent"]
    # Only work at one granularity is counted together, so a newcomer starts where most people are.
    choices = (assignment.granularity, wanted, own[0]["granularity"] if own else usual_granularity(capture))
    granularity = next((choice for choice in choices if choice is not None), DEFAULT_GRANULARITY if is_assisted else 0)
    blocks: list[dict[str, Any]]
    if assignment.blocks is None:
        blocks = next((work["blocks"] for work in own if work["granularity"] == granularity), [])
    else:
        blocks = [block.to_json() for block in assignment.blocks]
    collection, language = capture.page.collection, get_language() or settings.LANGUAGE_CODE
    return {
        "capture": {"id": capture.pk, "width": capture.width, "height": capture.height},
        "labels": [
            {name: getattr(label, name) for name in ("slug", "name", "description", "colour", "key")}
            for label in offered_labels(collection)
        ],
        "blocks": blocks,
        "kept": kept,
        "granularity": granularity,
        "fixedGranularity": assignment.granularity is not None,
        "strictGranularity": collection.strict_granularity,
        "nestedBlocks": collection.nested_blocks,
        "mostBlocks": settings.MOB_LIMITS.blocks,
        "person": str(user.pk),
        "username": user.username,
        "draftName": assignment.draft_name,
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "addresses": {
            "screenshot": reverse("api:screenshot", args=[capture.pk]) if capture.screenshot else None,
            "layout": reverse("api:layout", args=[capture.pk]) if capture.layout else None,
            "messages": static(f"editor/messages/{language[:2]}.json"),
            "send": assignment.send_url or reverse("api:upload"),
            "segmentations": reverse("api:upload"),
            "drafts": reverse("api:drafts", args=[capture.pk]),
            "suggestion": reverse("api:suggestion", args=[capture.pk]) if is_assisted else None,
        },
    }
