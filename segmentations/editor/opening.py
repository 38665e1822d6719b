"""What the editor's script starts from."""

from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language

from accounts.models import User
from repository.labels import offered_labels
from repository.models import Capture
from segmentations.best.reading import usual_granularity
from segmentations.editor.assignments import Assignment
from segmentations.models import Kind, Segmentation


def own_work(user: User, capture: Capture, assignment: Assignment) -> list[Segmentation]:
    """What the person may reopen, newest first. Nobody else's blocks reach the editor: they would bias the truth."""
    if assignment.blocks is not None:
        return []
    own = Segmentation.objects.filter(capture=capture, author=user, kind=Kind.MANUAL, is_current=True)
    if assignment.granularity is not None:
        own = own.filter(granularity=assignment.granularity)
    return list(own.order_by("-created_at"))


def editor_setup(user: User, capture: Capture, assignment: Assignment, wanted: int | None) -> dict[str, Any]:
    """`Setup` of static/editor/site/main.js. `wanted` is the granularity that the address names."""
    own = own_work(user, capture, assignment)
    # Only work at one granularity is counted together, so a newcomer starts where most people are.
    choices = (assignment.granularity, wanted, own[0].granularity if own else usual_granularity(capture))
    granularity = next((choice for choice in choices if choice is not None), 0)
    blocks: list[dict[str, Any]]
    if assignment.blocks is None:
        blocks = next((work.blocks for work in own if work.granularity == granularity), [])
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
        "own": [{"granularity": work.granularity, "blocks": work.blocks} for work in own],
        "granularity": granularity,
        "fixedGranularity": assignment.granularity is not None,
        "strictGranularity": collection.strict_granularity,
        "mostBlocks": settings.MOB_LIMITS.blocks,
        "person": str(user.pk),
        "draft": f"{capture.pk}:{assignment.draft_name}",
        "csrfCookie": settings.CSRF_COOKIE_NAME,
        "addresses": {
            "screenshot": reverse("api:screenshot", args=[capture.pk]) if capture.screenshot else None,
            "layout": reverse("api:layout", args=[capture.pk]) if capture.layout else None,
            "messages": static(f"editor/messages/{language[:2]}.json"),
            "send": assignment.send_url or reverse("api:upload"),
            "segmentations": reverse("api:upload"),
        },
    }
