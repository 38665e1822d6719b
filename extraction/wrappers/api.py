import json
from collections.abc import Iterable
from itertools import chain
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from extraction.runs.api import RunDetail
from extraction.runs.downloads import Download
from extraction.runs.run_start import start_run
from extraction.runs.serializers import ExtractionRunSerializer, NewRun
from extraction.runs.visibility import changeable_or_404, finished_rows
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from extraction.wrappers.wrapper_edit import edit_wrapper
from pageseg.mining.wrappers import json_schema
from pageseg.mining.wrappers.samples import MAX_PAGES
from pageseg.mining.wrappers.table import Table, chosen_records
from pageseg.mining.wrappers.wrapper_json import write_wrapper
from repository.api.stored_message_field import StoredMessageField


class NewWrapper(NewRun):
    """Queues the learning of a wrapper on the first of the selected pages, and its applying to them all."""

    samples = serializers.IntegerField(min_value=1, max_value=MAX_PAGES, default=10, help_text="Pages to learn on.")
    addresses = serializers.BooleanField(default=False, help_text="Make fields of the targets of links and images.")
    file = serializers.FileField(required=False, help_text="A wrapper to apply, instead of learning one.")


class FieldChanges(serializers.Serializer[Any]):
    rename = serializers.DictField(child=serializers.CharField(), required=False, help_text="Old names to new ones.")
    drop = serializers.ListField(child=serializers.CharField(), required=False)
    restore = serializers.ListField(child=serializers.CharField(), required=False)


class WrapperSerializer(ExtractionRunSerializer):
    schema = serializers.SerializerMethodField(help_text="The JSON Schema of each record's data, once it is learned.")

    def get_schema(self, stored: StoredWrapper) -> dict[str, Any] | None:
        return json_schema(stored.edited) if stored.learned else None


class ExtractedPageSerializer(serializers.Serializer[ExtractedPage]):
    capture = serializers.UUIDField(source="capture_id")
    url = serializers.CharField(source="address")
    error = StoredMessageField(help_text="Why the data is null: the page does not fit, or cannot be read.")

    def get_fields(self) -> dict[str, Any]:
        # A class attribute of this name would hide the serializer's own `data`.
        return {**super().get_fields(), "data": serializers.SerializerMethodField()}

    def get_data(self, row: ExtractedPage) -> dict[str, Any] | None:
        return row.wrapper.as_edited(row.data)


class WrapperDetail(RunDetail):
    """A wrapper with its state and fields. Its owner or an admin deletes it, with its records."""

    @extend_schema(request=FieldChanges)
    def patch(self, request: Request, wrapper_id: UUID) -> Response:
        """Renames, drops and restores fields, by the names that they have now."""
        edited = edit_wrapper(self.get_object(), **validated(FieldChanges(data=request.data)))
        return Response(WrapperSerializer(edited).data)


class ApplyWrapper(APIView):
    write_action = Action.EXTRACT

    @extend_schema(request=None, responses={202: ExtractionRunSerializer})
    def post(self, request: Request, wrapper_id: UUID) -> Response:
        """Queues its applying to the pages that the selection holds now."""
        stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
        start_run(stored, user_of(request))
        return Response(ExtractionRunSerializer(stored).data, status=202)


def _csv_lines(request: Request, stored: StoredWrapper) -> Iterable[str]:
    rows = finished_rows(request.user, stored).filter(error="").iterator(100)
    table = Table(stored.edited, chosen_records(stored.edited, request.query_params.get("records")))
    lines = (table.csv_lines(stored.as_edited(row.data), row.address) for row in rows)
    return chain([table.csv_header("url")], lines)


DOWNLOADS = {
    "csv": Download("text/csv", ".csv", _csv_lines),
    "schema": Download(
        "application/schema+json", ".schema.json", lambda _, stored: [json.dumps(json_schema(stored.edited), indent=2)]
    ),
    "wrapper": Download("application/json", ".wrapper.json", lambda _, stored: [write_wrapper(stored.edited).decode()]),
}
