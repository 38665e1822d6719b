from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_strip import CHUNK_CHARACTERS, content_of, identity_of, options_for
from extraction.site_templates.page_types import PAGE_TYPE_NAMES
from extraction.site_templates.template_names import name_templates
from extraction.site_templates.visible_templates import template_or_404, visible_contents, visible_templates
from pageseg.formats.json_text import json_bytes
from pageseg.formats.records import file_stem
from repository.visibility import capture_or_404, collection_or_404

_FILES = {
    "text": (".txt", "text/plain; charset=utf-8"),
    "markdown": (".md", "text/markdown; charset=utf-8"),
    "chunks": (".json", "application/json"),
}


class SiteTemplateSerializer(serializers.Serializer[SiteTemplate]):
    id = serializers.UUIDField()
    name = serializers.CharField(help_text="What its pages have in common. No other in the collection has it.")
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


class ContentQuery(serializers.Serializer[Any]):
    format = serializers.ChoiceField(list(_FILES), default="text", help_text="`chunks` is the text with its chunks.")
    chunks = serializers.IntegerField(
        required=False,
        help_text=f"Adds chunks of at most this many characters. For the format `chunks`: {CHUNK_CHARACTERS}.",
    )


class TextChunkSerializer(serializers.Serializer[Any]):
    headings = serializers.ListField(child=serializers.CharField(), help_text="Those above it, the outermost first.")
    markdown = serializers.CharField()
    xpaths = serializers.ListField(child=serializers.CharField())
    box = AreaSerializer(required=False, help_text="Where it is on the screenshot.")


class CaptureContentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    title = serializers.CharField(allow_null=True)
    author = serializers.CharField(allow_null=True)
    date = serializers.CharField(allow_null=True, help_text="The day of publication, as 2026-03-08.")
    language = serializers.CharField(allow_null=True)
    site = serializers.CharField(allow_null=True)
    type = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(PAGE_TYPE_NAMES)}.")
    chunks = TextChunkSerializer(many=True, required=False, help_text="Only where they were asked for.")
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

    def paginate_queryset(self, queryset: Any) -> Any:
        templates = super().paginate_queryset(queryset)
        name_templates(self.request.user, templates or [])
        return templates


class TemplatePages(generics.ListAPIView[PageContent]):
    """The pages of a template."""

    serializer_class = TemplatePageSerializer
    queryset = PageContent.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        viewer = self.request.user
        return visible_contents(viewer).filter(template=template_or_404(viewer, self.kwargs["template_id"]))


class CaptureContent(APIView):
    """A capture's main text and metadata, without its site's template."""

    @extend_schema(parameters=[ContentQuery], responses=CaptureContentSerializer)
    def get(self, request: Request, capture_id: UUID) -> Response:
        capture, asked = capture_or_404(request.user, capture_id), validated(ContentQuery(data=request.query_params))
        row, areas = content_of(capture, options_for(asked["format"], asked.get("chunks")))
        return Response(CaptureContentSerializer({**row, "areas": list(map(area_of, areas))}).data)


class CaptureContentFile(APIView):
    """A capture's main text as a file. With chunks it is JSON: the page's row, with its metadata and chunks."""

    @extend_schema(parameters=[ContentQuery], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, capture_id: UUID) -> HttpResponse:
        capture, asked = capture_or_404(request.user, capture_id), validated(ContentQuery(data=request.query_params))
        options = options_for(asked["format"], asked.get("chunks"))
        row = content_of(capture, options).row
        if options.chunks is None:
            (suffix, media_type), data = _FILES[options.format], row["text"].encode(errors="replace")
        else:
            (suffix, media_type), data = _FILES["chunks"], json_bytes(identity_of(capture) | row)
        name = file_stem(capture.page.source_id or capture.page.url) + suffix
        headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-cache"}
        return HttpResponse(data, content_type=media_type, headers=headers)
