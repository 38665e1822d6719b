"""POST captures/{id}/suggestion."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from evaluation.automatic.suggestions import suggest
from pageseg.granularity import GRANULARITIES
from repository.rights import ensure_may_segment
from repository.visibility import capture_or_404
from segmentations import json_fields
from segmentations.assistance import assists_of


class SuggestionRequest(serializers.Serializer[Any]):
    granularity = json_fields.WholeNumber(min_value=GRANULARITIES[0], max_value=GRANULARITIES[-1])


class SuggestionSerializer(SuggestionRequest):
    segmenter = serializers.CharField()
    assisted_by = serializers.ListField(
        child=serializers.CharField(), help_text="The mark that the caller's work on the page now gets."
    )
    blocks = json_fields.BlockSerializer(many=True)


class Suggestion(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": SuggestionRequest}, responses=SuggestionSerializer)
    def post(self, request: Request, capture_id: UUID) -> Response:
        """The blocks of the collection's assisting segmenter. All that the caller then sends on the page is marked."""
        user, capture = user_of(request), capture_or_404(request.user, capture_id)
        ensure_may_segment(user, capture.page.collection)
        granularity = validated(SuggestionRequest(data=request.data))["granularity"]
        blocks = suggest(user, capture, granularity)
        answer = {
            "granularity": granularity,
            "segmenter": capture.page.collection.assisting_segmenter,
            "assisted_by": assists_of(user, capture.page_id),
            "blocks": [block.to_json() for block in blocks],
        }
        return Response(answer)
