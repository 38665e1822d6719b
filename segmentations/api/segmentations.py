"""Reading and withdrawing stored segmentations."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action
from pageseg.errors import InputError
from repository.visibility import capture_or_404
from segmentations.api.best import CONTENT_PARAMETER, GranularityQuery, with_content, with_parents
from segmentations.api.uploads import WarningSerializer
from segmentations.json_fields import AssistedBy, BlockSerializer
from segmentations.models import Segmentation, at_granularity
from segmentations.visibility import (
    is_blind,
    look_at_blocks,
    own_segmentation_or_404,
    segmentation_or_404,
    visible_segmentations,
)
from segmentations.withdrawal import withdraw


@extend_schema_field(BlockSerializer(many=True))
class StoredBlocks(serializers.JSONField):
    def get_attribute(self, instance: Segmentation) -> list[dict[str, Any]]:
        return with_parents(instance.capture, instance.blocks)


class SegmentationSerializer(serializers.ModelSerializer[Segmentation]):
    author = serializers.CharField(source="author.name", allow_null=True)
    assisted_by = AssistedBy()
    blocks = StoredBlocks()
    warnings = WarningSerializer(many=True)
    current = serializers.BooleanField(source="is_current")
    set_aside = serializers.BooleanField(source="is_set_aside", help_text="It does not count. See its first warning.")
    score = serializers.SerializerMethodField(help_text="Null until it is counted, and once it is superseded.")
    score_hidden = serializers.SerializerMethodField(
        help_text="The caller is blind on its page, so `score` stays null."
    )

    class Meta:
        model = Segmentation
        fields = [
            *("id", "capture", "granularity", "kind", "author", "name", "version", "revision", "current"),
            *("set_aside", "assisted_by", "score", "score_hidden", "warnings", "created_at", "blocks"),
        ]

    def get_score(self, segmentation: Segmentation) -> int | None:
        return None if self.get_score_hidden(segmentation) else segmentation.score

    def get_score_hidden(self, _segmentation: Segmentation) -> bool:
        return bool(self.context.get("is_blind"))


class ListQuery(GranularityQuery):
    revisions = serializers.BooleanField(default=False, help_text="Also list superseded revisions.")


class SegmentationDetail(APIView):
    write_action = Action.SEGMENT

    @extend_schema(responses=SegmentationSerializer, parameters=[CONTENT_PARAMETER])
    def get(self, request: Request, segmentation_id: UUID) -> Response:
        """One segmentation, with its author, score and blocks."""
        segmentation = segmentation_or_404(request.user, segmentation_id)
        context = {"is_blind": is_blind(request.user, segmentation.capture.page_id)}
        data = SegmentationSerializer(segmentation, context=context).data
        return Response({**data, "blocks": with_content(request, segmentation.capture, data["blocks"])})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, segmentation_id: UUID) -> Response:
        """Withdraws the caller's own current segmentation with its earlier revisions, or what was set aside."""
        segmentation = own_segmentation_or_404(request.user, segmentation_id)
        if not segmentation.is_current and not segmentation.is_set_aside:
            raise InputError(_("A later revision has superseded this one. Withdraw that, which removes both."))
        withdraw(segmentation)
        return Response(status=204)


class CaptureSegmentations(generics.ListAPIView[Segmentation]):
    serializer_class = SegmentationSerializer
    queryset = Segmentation.objects.none()
    is_blind = False

    @extend_schema(parameters=[ListQuery])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The current segmentations of a capture, by people, algorithms and references."""
        return super().get(request, *args, **kwargs)

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "is_blind": self.is_blind}

    def get_queryset(self) -> QuerySet[Segmentation]:
        query = validated(ListQuery(data=self.request.query_params))
        capture = capture_or_404(self.request.user, self.kwargs["capture_id"])
        self.is_blind = not look_at_blocks(self.request.user, capture.page_id)
        found = visible_segmentations(self.request.user).filter(capture=capture).select_related("author")
        found = found.select_related("capture__page__collection")
        found = found.filter(at_granularity(query.get("granularity")))
        return found if query["revisions"] else found.filter(is_current=True)
