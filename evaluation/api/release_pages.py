"""A release's ground truth, without the files that its download holds."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import generics, serializers

from accounts.api.validation import validated
from evaluation.models import ReleasePage, Split
from evaluation.visibility import frozen_release_or_404, visible_release_pages
from repository.api.captures import CaptureSerializer
from segmentations.json_fields import BlockSerializer


@extend_schema_field(BlockSerializer(many=True))
class FrozenBlocks(serializers.JSONField):
    pass


class ReleasePageSerializer(serializers.ModelSerializer[ReleasePage]):
    capture = CaptureSerializer()
    source_name = serializers.CharField(source="truth_source", help_text="A consensus method, or a reference's name.")
    assisted_by = serializers.ListField(child=serializers.CharField())
    blocks = FrozenBlocks()

    class Meta:
        model = ReleasePage
        fields = ["capture", "folder", "split", "source_name", "assisted_by", "blocks"]


class SplitQuery(serializers.Serializer[Any]):
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)


@extend_schema_view(get=extend_schema(parameters=[SplitQuery]))
class ReleasePages(generics.ListAPIView[ReleasePage]):
    """Each page of a release, with its split and its frozen blocks."""

    serializer_class = ReleasePageSerializer
    queryset = ReleasePage.objects.none()
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[ReleasePage]:
        viewer, split = self.request.user, validated(SplitQuery(data=self.request.query_params))["split"]
        release = frozen_release_or_404(viewer, self.kwargs["slug"], self.kwargs["name"])
        pages = visible_release_pages(viewer, release).select_related("capture__supplier")
        return pages.filter(split=split) if split else pages
