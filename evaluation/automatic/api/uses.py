from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from evaluation.automatic.edited_pages import page_response
from evaluation.automatic.uses import editable, other_versions, segmented
from pageseg.errors import InputError
from pageseg.uses.diff import KEEP_FROM
from segmentations.visibility import capture_with_blocks_or_404

_PAGE = {(200, "text/html"): OpenApiTypes.STR}


class DiffQuery(serializers.Serializer[Any]):
    old = serializers.UUIDField(
        required=False, help_text="Any capture but another view of this page. With none, the version before this one."
    )
    threshold = serializers.FloatField(
        required=False, min_value=0, max_value=1, help_text="The least importance that is worth keeping."
    )


class HidingQuery(serializers.Serializer[Any]):
    label = serializers.ListField(child=serializers.CharField(), min_length=1)  # type: ignore[assignment]
    blank = serializers.BooleanField(default=False, help_text="Leave an empty space where each block was.")
    download = serializers.BooleanField(default=False)


class Importance(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The `blocks`, most important first, with their shares of the words and links, and their `source`."""
        page = segmented(capture_with_blocks_or_404(request.user, capture_id), nested=False)
        return Response({"source": page.source, "blocks": [entry.to_json() for entry in page.ranked()]})


class VersionDiff(APIView):
    @extend_schema(parameters=[DiffQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The `changes` since an older capture, their `importance` from 0 to 1, and whether to `keep` this one."""
        new, query = capture_with_blocks_or_404(request.user, capture_id), validated(DiffQuery(data=request.GET))
        old_id = query.get("old") or next((other.pk for other in other_versions(new) if other.pk < new.pk), None)
        if old_id is None:
            raise InputError(_("The page has no earlier version with a layout in this view. Name a capture in “old”."))
        changes = segmented(new).changes_since(segmented(capture_with_blocks_or_404(request.user, old_id)))
        return Response({"old": old_id, "new": new.pk, **changes.to_json(query.get("threshold", KEEP_FROM))})


class Html5(APIView):
    @extend_schema(responses=_PAGE)
    def get(self, request: Request, capture_id: UUID) -> HttpResponse:
        """The page with HTML5's structural elements, as one file."""
        _report, html = editable(capture_with_blocks_or_404(request.user, capture_id)).migrated()
        return page_response(html, f"{capture_id}-html5.html", download=True)


class Hiding(APIView):
    @extend_schema(parameters=[HidingQuery], responses=_PAGE)
    def get(self, request: Request, capture_id: UUID) -> HttpResponse:
        """The page without the blocks that have these labels, as one file."""
        capture, query = capture_with_blocks_or_404(request.user, capture_id), validated(HidingQuery(data=request.GET))
        html = editable(capture).without(query["label"], query["blank"])
        return page_response(html, f"{capture_id}-filtered.html", query["download"])
