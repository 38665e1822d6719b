from django import template

from evaluation.automatic.timeline import stored_entries
from repository.models import Capture
from segmentations.views.version_choices import Version
from segmentations.visibility import is_blind

register = template.Library()


@register.simple_tag(takes_context=True)
def with_importance(
    context: template.Context, capture: Capture, versions: list[Version]
) -> list[tuple[Version, float | None]]:
    """Where it is known already. It may come from people's blocks, so a blind viewer gets none."""
    if is_blind(context["request"].user, capture.page_id):
        return [(version, None) for version in versions]
    entries = stored_entries(capture, [version.capture for version in versions])
    return [(version, entry.importance) for version, entry in zip(versions, entries, strict=True)]
