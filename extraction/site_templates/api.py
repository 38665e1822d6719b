from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_strip import content_of
from extraction.site_templates.visible_templates import template_or_404, visible_contents, visible_templates
from repository.visibility import capture_or_404, collection_or_404


class SiteTemplateSerializer(serializers.Serializer[SiteTemplate]):
    id = serializers.UUIDField()
    site = serializers.CharField(help_text="The domain of its pages. Empty where they have no address.")
    pages = serializers.IntegerField()
    duplicates = serializers.IntegerField()


class TemplatePageSerializer(serializers.Serializer[PageContent]):
    page = serializers.UUIDField(source="page_id")
    capture = serializers.UUIDField(source="capture_id")
    url = serializers.CharField(source="page.url")
    title = serializers.CharField(source="page.title")
    duplicate_of = serializers.SerializerMethodField()

    def get_duplicate_of(self, content: PageContent) -> UUID | None:
        return content.duplicate_of.pk if content.duplicate_of and not content.duplicate_of.taken_down else None


class AreaSerializer(serializers.Serializer[Any]):
    x = serializers.IntegerField()
    y = serializers.IntegerField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()


class CaptureContentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    areas = AreaSerializer(many=True, help_text="Where the text is. Empty for a capture with no layout.")


def area_of(box: tuple[int, int, int, int]) -> dict[str, int]:
    left, top, right, bottom = box
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}


class CollectionTemplates(generics.ListAPIView[SiteTemplate]):
    """The templates that two or more of the collection's pages share."""

    serializer_class = SiteTemplateSerializer
    queryset = SiteTemplate.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        viewer = self.request.user
        return visible_templates(viewer).filter(collection=collection_or_404(viewer, self.kwargs["slug"]))


class TemplatePages(generics.ListAPIView[PageContent]):
    """The pages of a template."""

    serializer_class = TemplatePageSerializer
    queryset = PageContent.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        viewer = self.request.user
        return visible_contents(viewer).filter(template=template_or_404(viewer, self.kwargs["template_id"]))


class CaptureContent(APIView):
    """A capture's text without its site's template."""

    @extend_schema(responses=CaptureContentSerializer)
    def get(self, request: Request, capture_id: UUID) -> Response:
        text, areas = content_of(capture_or_404(request.user, capture_id))
        return Response({"text": text, "areas": [area_of(box) for box in areas]})
