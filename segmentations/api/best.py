"""GET captures/{id}/best."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from jobs.stored_messages import in_readers_language
from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES
from pageseg.nesting import parents
from repository.models import Capture
from segmentations.best.best_read import is_pending, stored_best, usual_granularity
from segmentations.best.methods import MAJORITY, METHODS
from segmentations.block_contents import contents_of
from segmentations.json_fields import AssistedBy, BlockSerializer
from segmentations.visibility import capture_with_blocks_or_404

CONTENT_PARAMETER = OpenApiParameter("content", bool, description="Add each block's text, links, images and nodes.")


class GranularityQuery(serializers.Serializer[Any]):
    granularity = serializers.IntegerField(required=False, min_value=GRANULARITIES[0], max_value=GRANULARITIES[-1])


class BestQuery(GranularityQuery):
    method = serializers.CharField(default=MAJORITY, help_text="majority, fusion or weighted.")

    def validate_method(self, method: str) -> str:
        if method.lower() not in METHODS:
            raise serializers.ValidationError(
                _("There is no such method. Choose one of: %(choices)s.") % {"choices": ", ".join(METHODS)}
            )
        return method.lower()


class VotedBlockSerializer(BlockSerializer):
    geometric_score = serializers.IntegerField()
    semantic_score = serializers.IntegerField()


class BestSerializer(serializers.Serializer[Any]):
    method = serializers.CharField()
    granularity = serializers.IntegerField()
    contributors = serializers.IntegerField()
    assisted_by = AssistedBy()
    pending = serializers.BooleanField(help_text="True until every upload so far is counted.")
    coverage = serializers.FloatField(help_text="The share of the page that the blocks cover, from 0 to 1.")
    error = serializers.CharField(required=False, help_text="Why the method gave no blocks.")
    blocks = VotedBlockSerializer(many=True)


def asked_best(request: Request, capture_id: UUID) -> tuple[Capture, int, str]:
    """The capture, granularity and method of a request. With no granularity, the one at which most people worked."""
    capture = capture_with_blocks_or_404(request.user, capture_id)
    query = validated(BestQuery(data=request.query_params))
    granularity = query.get("granularity")
    if granularity is None:
        granularity = usual_granularity(capture) or 0
    return capture, granularity, query["method"]


def with_parents(capture: Capture, blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if not capture.page.collection.nested_blocks:
        return blocks
    parent_of = parents([Block.from_json(block) for block in blocks])
    return [{**block, "parent": parent} for block, parent in zip(blocks, parent_of, strict=True)]


def with_details(request: Request, capture: Capture, blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each block's parent, and its content if that is asked for."""
    return with_content(request, capture, with_parents(capture, blocks))


def with_content(request: Request, capture: Capture, blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    is_asked = request.query_params.get("content", "").lower() in ("1", "true")
    if not is_asked or not capture.layout:
        return blocks
    contents = contents_of(capture, [Block.from_json(block) for block in blocks])
    return [{**block, **content} for block, content in zip(blocks, contents, strict=True)]


class BestDetail(APIView):
    @extend_schema(responses=BestSerializer, parameters=[BestQuery, CONTENT_PARAMETER])
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The best segmentation. With no granularity, at the one that most people chose."""
        capture, granularity, method = asked_best(request, capture_id)
        best = stored_best(capture, granularity, method)
        answer = {
            "method": method,
            "granularity": granularity,
            "contributors": best.contributors,
            "assisted_by": best.assisted_by,
            "pending": is_pending(best),
            "coverage": best.coverage,
            "blocks": with_details(request, capture, best.blocks),
        }
        return Response({**answer, "error": in_readers_language(best.error)} if best.error else answer)
