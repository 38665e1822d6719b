"""The caller's own work, which the popup offers to take back."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers

from accounts.permissions import Action, user_of
from pageseg.errors import InputError
from repository.models import Page
from repository.pages import with_url
from segmentations.models import Kind, Segmentation
from segmentations.visibility import visible_segmentations


class OwnSegmentationSerializer(serializers.ModelSerializer[Segmentation]):
    page = serializers.UUIDField(source="capture.page_id")

    class Meta:
        model = Segmentation
        fields = ["id", "page", "capture", "granularity", "created_at"]


@extend_schema_view(
    get=extend_schema(parameters=[OpenApiParameter("url", description="Only those of this address, in any spelling.")])
)
class OwnSegmentations(generics.ListAPIView[Segmentation]):
    """The caller's current manual segmentations, newest first."""

    serializer_class = OwnSegmentationSerializer
    queryset = Segmentation.objects.none()
    read_action = Action.MANAGE_OWN_ACCOUNT

    def get_queryset(self) -> QuerySet[Segmentation]:
        user = user_of(self.request)
        own = visible_segmentations(user).filter(author=user, kind=Kind.MANUAL, is_current=True)
        if url := self.request.query_params.get("url"):
            try:
                own = own.filter(capture__page__in=with_url(Page.objects.all(), url))
            except InputError as error:
                raise serializers.ValidationError({"url": str(error)}) from error
        return own.select_related("capture").defer("blocks")
