import json
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from extraction.runs.api import ExtractionRunSerializer, NewRun
from extraction.runs.downloads import JSON_LINES, download, json_lines
from extraction.runs.lifecycle import start_run
from extraction.runs.reading import changeable_or_404, run_or_404, runs_of
from extraction.wrappers import changing, reading
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.mining.wrappers import json_schema
from pageseg.mining.wrappers.samples import MAX_PAGES
from pageseg.mining.wrappers.wrapper_json import write_wrapper
from repository.visibility import collection_or_404


class NewWrapper(NewRun):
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
    url = serializers.CharField(source="capture.page.url")
    error = serializers.CharField(help_text="Why the data is null: the page does not fit, or cannot be read.")

    def get_fields(self) -> dict[str, Any]:
        # A class attribute of this name would hide the serializer's own `data`.
        return {**super().get_fields(), "data": serializers.SerializerMethodField()}

    def get_data(self, row: ExtractedPage) -> dict[str, Any] | None:
        return reading.as_edited(row.wrapper, row.data)


class Wrappers(generics.ListAPIView[StoredWrapper]):
    """A collection's wrappers."""

    serializer_class = ExtractionRunSerializer
    queryset = StoredWrapper.objects.none()
    write_action = Action.EXTRACT

    def get_queryset(self) -> QuerySet[StoredWrapper]:
        collection = collection_or_404(self.request.user, self.kwargs["slug"])
        return runs_of(StoredWrapper, self.request.user, collection)

    @extend_schema(request=NewWrapper, responses={202: ExtractionRunSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queues the learning of a wrapper on the first of the selected pages, and its applying to them all."""
        collection, asked = collection_or_404(request.user, slug), NewWrapper(data=request.data)
        asked.is_valid(raise_exception=True)
        stored = changing.add_wrapper(user_of(request), collection, asked.validated_data)
        return Response(ExtractionRunSerializer(stored).data, status=202)


class WrapperDetail(APIView):
    """A wrapper with its state and fields. Its owner or an admin deletes it, with its records."""

    write_action = Action.EXTRACT

    @extend_schema(responses=WrapperSerializer)
    def get(self, request: Request, wrapper_id: UUID) -> Response:
        return Response(WrapperSerializer(run_or_404(StoredWrapper, request.user, wrapper_id)).data)

    @extend_schema(request=FieldChanges, responses=WrapperSerializer)
    def patch(self, request: Request, wrapper_id: UUID) -> Response:
        """Renames, drops and restores fields, by the names that they have now."""
        stored, asked = changeable_or_404(StoredWrapper, request.user, wrapper_id), FieldChanges(data=request.data)
        asked.is_valid(raise_exception=True)
        return Response(WrapperSerializer(changing.edit_wrapper(stored, **asked.validated_data)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, wrapper_id: UUID) -> Response:
        changeable_or_404(StoredWrapper, request.user, wrapper_id).delete()
        return Response(status=204)


class ApplyWrapper(APIView):
    write_action = Action.EXTRACT

    @extend_schema(request=None, responses={202: ExtractionRunSerializer})
    def post(self, request: Request, wrapper_id: UUID) -> Response:
        """Queues its applying to the pages that the selection holds now."""
        stored = changeable_or_404(StoredWrapper, request.user, wrapper_id)
        start_run(stored, changing.JOB, user_of(request))
        return Response(ExtractionRunSerializer(stored).data, status=202)


class WrapperRecords(generics.ListAPIView[ExtractedPage]):
    """The data of each page."""

    serializer_class = ExtractedPageSerializer
    queryset = ExtractedPage.objects.none()
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[ExtractedPage]:
        viewer = self.request.user
        return reading.visible_rows(viewer, run_or_404(StoredWrapper, viewer, self.kwargs["wrapper_id"])).defer("boxes")


class WrapperExport(APIView):
    """The records, their JSON Schema, or the wrapper's own file."""

    @extend_schema(
        parameters=[
            OpenApiParameter("format_name", str, "path", enum=["jsonl", "csv", "schema", "wrapper"]),
            OpenApiParameter("records", description="In CSV, the set whose records are the rows, or `page`."),
        ],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, wrapper_id: UUID, format_name: str) -> StreamingHttpResponse:
        stored = run_or_404(StoredWrapper, request.user, wrapper_id)
        reading.ensure_learned(stored)
        rows = reading.visible_rows(request.user, stored).defer("boxes")
        match format_name:
            case "wrapper":
                return download(stored, [write_wrapper(stored.edited)], "application/json", ".wrapper.json")
            case "schema":
                schema = json.dumps(json_schema(stored.edited), indent=2)
                return download(stored, [schema], "application/schema+json", ".schema.json")
            case "jsonl":
                records = map(ExtractedPageSerializer().to_representation, rows.iterator(100))
                return download(stored, json_lines(records), JSON_LINES, ".jsonl")
            case "csv":
                table = reading.table_of(stored, request.query_params.get("records"))
                lines = (
                    table.csv_lines(reading.as_edited(stored, row.data), row.capture.page.url)
                    for row in rows.filter(error="").iterator(100)
                )
                return download(stored, chain([table.csv_header("url")], lines), "text/csv", ".csv")
        raise Http404
