from typing import Any

from django import template

from accounts.permissions import Action, may
from repository.models import Collection
from segmentations.truth_choice import references_to_choose

register = template.Library()


@register.inclusion_tag("evaluation/truth_question.html", takes_context=True)
def truth_question(context: template.Context, collection: Collection, back: str = "") -> dict[str, Any]:
    """For whoever can answer it. The answer leads `back`, or else to this page."""
    request = context["request"]
    references = references_to_choose(collection) if may(request.user, Action.EVALUATE) else {}
    return {"collection": collection, "references": list(references.items()), "back": back or request.path}
