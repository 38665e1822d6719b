from typing import Any
from uuid import UUID

from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from evaluation.automatic.timeline import Entry, asked_entries, shown_versions
from repository.models import Capture
from segmentations.visibility import capture_with_blocks_or_404


class TimelineEntrySerializer(serializers.Serializer[Entry]):
    capture = serializers.UUIDField(source="capture.pk")
    created_at = serializers.DateTimeField(source="capture.created_at")
    origin = serializers.CharField(source="capture.origin")
    before = serializers.UUIDField(
        source="before_id", allow_null=True, help_text="The version that it is compared with."
    )
    importance = serializers.FloatField(allow_null=True, help_text="From 0 to 1, as `diff` gives it.")
    changed_blocks = serializers.IntegerField(source="change.changed_blocks", allow_null=True)
    pending = serializers.BooleanField(source="is_pending", help_text="A job is working it out. Ask again.")
    problem = serializers.CharField(help_text="Why the two cannot be compared, or empty.")


class Timeline(generics.ListAPIView[Any]):
    """The versions of the capture's page in its view, newest first, each with its importance against the one before."""

    serializer_class = TimelineEntrySerializer
    queryset = Capture.objects.none()

    def list(self, request: Request, capture_id: UUID) -> Response:
        capture = capture_with_blocks_or_404(request.user, capture_id)
        entries = asked_entries(capture, self.paginate_queryset(shown_versions(capture)) or [])
        return self.get_paginated_response(self.get_serializer(entries, many=True).data)
