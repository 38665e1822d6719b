from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from pageseg.view import DEVICES
from repository import files
from repository.api.stored_message_field import StoredMessageField
from repository.captures import PARTS
from repository.models import Capture
from repository.page_deletion import delete_capture
from repository.visibility import awaited_captures, capture_or_404


class ViewSerializer(serializers.Serializer[Any]):
    device = serializers.ChoiceField(DEVICES)
    dark = serializers.BooleanField()


class CaptureSerializer(serializers.ModelSerializer[Capture]):
    url = serializers.CharField(source="page.url")
    title = serializers.CharField(source="page.title")
    collection = serializers.CharField(source="page.collection.slug")
    supplier = serializers.CharField(source="supplier.name", allow_null=True)
    view = ViewSerializer(help_text="Only captures of the same view are versions of one another.")
    parts = serializers.SerializerMethodField(help_text="Those present of screenshot, layout, html and warc.")
    reason = StoredMessageField(required=False, allow_blank=True)
    notes = serializers.ListField(child=StoredMessageField())

    class Meta:
        model = Capture
        fields = [
            *("id", "status", "reason", "page", "url", "title", "collection", "width", "height", "view"),
            *("origin", "supplier", "parts", "notes", "created_at"),
        ]

    def get_parts(self, capture: Capture) -> list[str]:
        return [part for part in PARTS if getattr(capture, part)]


class CaptureDetail(generics.RetrieveAPIView[Capture]):
    """A version of a page in one view: whether it is ready, and the parts that it has."""

    serializer_class = CaptureSerializer
    lookup_url_kwarg = "capture_id"
    write_action = Action.CAPTURE

    def get_queryset(self) -> QuerySet[Capture]:
        return awaited_captures(self.request.user).select_related("page__collection", "supplier")

    @extend_schema(responses={204: None})
    def delete(self, request: Request, capture_id: UUID) -> Response:
        """Deletes the version with all work on it, for good. The page goes with its last one."""
        delete_capture(user_of(request), self.get_object())
        return Response(status=204)


def serve_part(request: Request, capture_id: UUID, part: str, content_type: str, name: str = "") -> HttpResponseBase:
    stored = getattr(capture_or_404(request.user, capture_id), part)
    if not stored:
        message = _("This capture has no %(part)s. Capture the page again to get one.") % {"part": part}
        raise NotFound(message, "missing_part")
    return files.serve(request, stored, content_type, name)


class Screenshot(APIView):
    """The full-page screenshot, with one pixel for each CSS pixel."""

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, capture_id: UUID) -> HttpResponseBase:
        return serve_part(request, capture_id, "screenshot", "image/png")


class Layout(APIView):
    """The box, path, text and style cues of each visible node."""

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, capture_id: UUID) -> HttpResponseBase:
        return serve_part(request, capture_id, "layout", "application/json")
