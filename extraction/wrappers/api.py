import json
from collections.abc import Iterable
from itertools import chain
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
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
from extraction.runs.visibility import changeable_or_404, finished_rows, visible_rows
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from extraction.wrappers.wrapper_edit import edit_of, names_by_examples
from pageseg.mining.wrappers import json_schema
from pageseg.mining.wrappers.pattern import FieldType
from pageseg.mining.wrappers.samples import MAX_PAGES
from pageseg.mining.wrappers.table import Table
from pageseg.mining.wrappers.typed_data import typed
from pageseg.mining.wrappers.wrapper_json import write_wrapper
from repository.api.stored_message_field import StoredMessageField

_EXAMPLE_PAGES = 20
_MOST_EXAMPLES = 30


class NewWrapper(NewRun):
    """Queues the learning of a wrapper on the first of the selected pages, and its applying to them all.

    With `start`, the pages are a list and its next pages.
    """

    samples = serializers.IntegerField(min_value=1, max_value=MAX_PAGES, default=10, help_text="Pages to learn on.")
    addresses = serializers.BooleanField(default=False, help_text="Make fields of the targets of links and images.")
    items = serializers.BooleanField(default=True, help_text="On a walk, join each item's own page to its record.")
    file = serializers.FileField(required=False, help_text="A wrapper to apply, instead of learning one.")


class FieldChanges(serializers.Serializer[Any]):
    rename = serializers.DictField(child=serializers.CharField(), required=False, help_text="Old names to new ones.")
    drop = serializers.ListField(child=serializers.CharField(), required=False)
    restore = serializers.ListField(child=serializers.CharField(), required=False)
    keep = serializers.ListField(child=serializers.CharField(), required=False, help_text="All others are dropped.")
    types = serializers.DictField(child=serializers.ChoiceField([each.value for each in FieldType]), required=False)
    rows = serializers.CharField(required=False, help_text="What a row is: `page`, or the name of a set.")
    examples = serializers.DictField(
        child=serializers.CharField(max_length=500),
        required=False,
        help_text=f"Names, each with a value from the first {_EXAMPLE_PAGES} pages. Its field is named and kept.",
    )

    def validate_examples(self, examples: dict[str, str]) -> dict[str, str]:
        if len(examples) > _MOST_EXAMPLES:
            raise serializers.ValidationError(_("Give at most %(count)d examples at once.") % {"count": _MOST_EXAMPLES})
        return examples


class WrapperSerializer(ExtractionRunSerializer):
    schema = serializers.SerializerMethodField(help_text="The JSON Schema of each record's data, once it is learned.")
    rows = serializers.SerializerMethodField(help_text="What a row is: `page`, or the name of a set.")
    walked_at = serializers.DateTimeField(allow_null=True, help_text="When the walk that gave its records ended.")
    lost_pages = serializers.SerializerMethodField(help_text="How many of its records have an `error`.")

    def get_lost_pages(self, stored: StoredWrapper) -> int:
        return visible_rows(self.context["request"].user, stored).exclude(error="").count()

    def get_rows(self, stored: StoredWrapper) -> str | None:
        return stored.edited.rows if stored.learned else None

    def get_schema(self, stored: StoredWrapper) -> dict[str, Any] | None:
        return json_schema(stored.edited) if stored.learned else None


class ExtractedPageSerializer(serializers.Serializer[ExtractedPage]):
    capture = serializers.UUIDField(source="capture_id", allow_null=True, help_text="Null on a walk.")
    url = serializers.CharField(source="address", help_text="Or the name of the file that the page came from.")
    error = StoredMessageField(help_text="Why the data is null: the page does not fit, or cannot be read or fetched.")
    normalised = serializers.DictField(read_only=True, allow_null=True, help_text="The data, by its fields' types.")
    notes = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="Why a value is null there.")

    def get_fields(self) -> dict[str, Any]:
        # A class attribute of this name would hide the serializer's own `data`.
        return {**super().get_fields(), "data": serializers.SerializerMethodField()}

    def get_data(self, row: ExtractedPage) -> dict[str, Any] | None:
        return row.wrapper.as_edited(row.data)

    def to_representation(self, row: ExtractedPage) -> dict[str, Any]:
        record = super().to_representation(row)
        if record["data"] is None:
            return record | {"normalised": None, "notes": []}
        return record | typed(row.wrapper.edited, record["data"], *row.reading)._asdict()


class WrapperDetail(RunDetail):
    """A wrapper with its state and fields. Its owner or an admin deletes it, with its records."""

    @extend_schema(request=FieldChanges)
    def patch(self, request: Request, wrapper_id: UUID) -> Response:
        """Edits fields and rows, by the names that they have now. Examples come first, so their names serve too."""
        changes = dict(validated(FieldChanges(data=request.data)))
        stored, examples = self.get_object(), changes.pop("examples", {})
        rows = visible_rows(request.user, stored).filter(error="")[:_EXAMPLE_PAGES]
        names = names_by_examples(stored, examples, rows) if examples else {}
        with edit_of(stored) as edit:
            if names:
                edit.pick(dict(zip(edit.present_names(names), names.values(), strict=True)))
            edit.change(**changes)
        return Response(self.get_serializer(edit.stored).data)


class ApplyWrapper(APIView):
    write_action = Action.EXTRACT

    @extend_schema(request=None, responses={202: ExtractionRunSerializer})
    def post(self, request: Request, wrapper_id: UUID) -> Response:
        """Queues its applying to the pages that the selection holds now, or a new walk."""
        stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
        start_run(stored, user_of(request))
        return Response(ExtractionRunSerializer(stored).data, status=202)


def _csv_lines(request: Request, stored: StoredWrapper) -> Iterable[str]:
    rows = finished_rows(request.user, stored).filter(error="").iterator(100)
    as_written = request.query_params.get("as_written") in ("true", "1")
    table = Table(stored.edited, request.query_params.get("records") or None, as_written=as_written)

    def lines(row: ExtractedPage) -> str:
        conventions, base = row.reading
        return table.csv_lines(stored.as_edited(row.data), row.address, conventions=conventions, base=base)

    return chain([table.csv_header("url")], map(lines, rows))


DOWNLOADS = {
    "csv": Download("text/csv", ".csv", _csv_lines),
    "schema": Download(
        "application/schema+json",
        ".schema.json",
        lambda _request, stored: [json.dumps(json_schema(stored.edited), indent=2)],
    ),
    "wrapper": Download(
        "application/json", ".wrapper.json", lambda _request, stored: [write_wrapper(stored.edited).decode()]
    ),
}
