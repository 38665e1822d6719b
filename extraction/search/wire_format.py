"""Questions from an address, and results as JSON."""

from typing import TYPE_CHECKING, Any

from django.urls import reverse
from rest_framework import serializers

from accounts.permissions import Viewer
from extraction.search.questions import DEEPEST_RESULT, Question
from extraction.site_templates.api import area_of

if TYPE_CHECKING:
    from extraction.search.question_answer import Answer, Result

_PATIENCE_SECONDS = 3
_SWITCHES = {"true": "vips", "1": "vips", "on": "vips", "false": "", "0": "", "off": ""}


class SearchQuestionSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(help_text="The words to look for.")
    collection = serializers.CharField(default="", allow_blank=True, help_text="A collection's slug.")
    label = serializers.CharField(default="", allow_blank=True, help_text="Search only the blocks with this label.")  # type: ignore[assignment]
    feedback = serializers.CharField(
        default="", allow_blank=True, help_text="`page`, `dom` or `vips`. `true` is `vips`."
    )
    page = serializers.IntegerField(default=1, min_value=1, max_value=DEEPEST_RESULT)
    page_size = serializers.IntegerField(default=10, min_value=1, max_value=100)

    def answer_for(self, viewer: Viewer) -> "Answer":
        from extraction.search.question_answer import Access, answer  # The door to tantivy.

        given = self.validated_data
        feedback = _SWITCHES.get(given["feedback"].lower(), given["feedback"].lower())
        offset = (given["page"] - 1) * given["page_size"]
        asked = Question(given["q"], given["collection"], given["label"], feedback or None, offset, given["page_size"])
        return answer(asked, Access.of(viewer), _PATIENCE_SECONDS)


def cutting_url(result: "Result") -> str | None:
    if not (result.capture.screenshot and result.match.box):
        return None
    return f"{reverse('cutting', args=[result.capture.pk])}?box={','.join(map(str, result.match.box))}"


def result_json(result: "Result") -> dict[str, Any]:
    page, match = result.capture.page, result.match
    place = area_of(match.box) if match.box else dict.fromkeys(("x", "y", "width", "height"))
    return {
        "rank": result.rank,
        "score": round(result.score, 4),
        "page": str(page.pk),
        "capture": str(result.capture.pk),
        "collection": page.collection.slug,
        "url": page.url,
        "source_id": page.source_id,
        "title": page.title,
        "block": {**place, "label": match.label or None, "text": match.text, "image": cutting_url(result)},
    }
