from typing import Any

from django import template

from repository.visibility import visible_captures
from segmentations.previews import label_colours, thumbnail_paths

register = template.Library()


@register.inclusion_tag("editor/own_drafts.html", takes_context=True)
def own_drafts(context: template.Context) -> dict[str, Any]:
    """One on a page that the person may no longer see is listed without the page, so that they can discard it."""
    user = context["request"].user
    drafts = user.drafts.select_related("capture__page").order_by("-stored_at")
    if not drafts:
        return {}
    seen = set(
        visible_captures(user).filter(pk__in=[draft.capture_id for draft in drafts]).values_list("pk", flat=True)
    )
    colours = label_colours()
    return {
        "drafts": [
            (draft, draft.capture_id in seen, thumbnail_paths(draft.capture, draft.blocks, colours)) for draft in drafts
        ]
    }
