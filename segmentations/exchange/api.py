"""The API routes that import and export a collection."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from jobs.models import State
from pageseg.errors import InputError
from pageseg.granularity import GRANULARITIES
from repository import files
from repository.api.idempotency import IDEMPOTENCY_KEY, once_for_key
from repository.api.jobs import JobSerializer
from repository.visibility import collection_or_404
from repository.visible_jobs import visible_jobs
from segmentations.exchange import jobs
from segmentations.exchange.collection_export import ExportOptions, export_formats
from segmentations.exchange.export_contents import export_file
from segmentations.exchange.exported_work import EXPORT_KINDS
from segmentations.exchange.label_map import parse_label_map
from segmentations.exchange.models import EXPORT, Import, Stage
from segmentations.exchange.split_rule import SPLIT_CHOICES
from segmentations.exchange.undo import imports_of, start_undo, undo_summary
from segmentations.models import Kind

_LEVELS: dict[str, Any] = {"min_value": GRANULARITIES[0], "max_value": GRANULARITIES[-1]}


class DataSetImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="A data set in any format that MoB reads, or a zip file.")
    labels = serializers.ListField(child=serializers.CharField(), default=list, help_text="Each as OLD=NEW.")
    kind = serializers.ChoiceField(Kind.values, required=False)
    granularity = serializers.IntegerField(required=False, **_LEVELS)
    dry_run = serializers.BooleanField(default=False)

    def validate_labels(self, entries: list[str]) -> dict[str, str]:
        try:
            return parse_label_map(entries)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from error


class DataSetExportSerializer(serializers.Serializer[Any]):
    kinds = serializers.ListField(
        child=serializers.ChoiceField(EXPORT_KINDS), default=list, max_length=len(EXPORT_KINDS)
    )
    granularity = serializers.IntegerField(required=False, **_LEVELS)
    blocks_only = serializers.BooleanField(default=False)
    chunks = serializers.IntegerField(required=False, help_text="For the main text: the most characters in a chunk.")
    release = serializers.CharField(default="", allow_blank=True, help_text="Takes its frozen truth and splits.")
    split_by = serializers.ChoiceField(SPLIT_CHOICES, required=False, help_text="By default as the newest release.")
    test_percent = serializers.IntegerField(
        required=False, allow_null=True, min_value=0, max_value=100, help_text="By default as the newest release."
    )
    tile_height = serializers.IntegerField(required=False, allow_null=True, help_text="Cuts taller pages into tiles.")

    def get_fields(self) -> dict[str, Any]:
        return {"format": serializers.ChoiceField(export_formats()), **super().get_fields()}


class ImportSerializer(serializers.ModelSerializer[Import]):
    collection = serializers.CharField(source="data_set")
    by = serializers.CharField(source="actor", allow_null=True, help_text="Null for a command.")
    file = serializers.CharField(source="__str__")
    state = serializers.CharField(help_text=f"One of {', '.join(Stage.values)}.")
    counts = serializers.DictField(child=serializers.IntegerField())

    class Meta:
        model = Import
        fields = ["id", "collection", "by", "created_at", "file", "state", "counts", "is_recorded"]


class UndoSummarySerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(child=serializers.IntegerField())
    kept = serializers.ListField(child=serializers.UUIDField(), help_text="The first of the captures that stay.")
    contributors = serializers.IntegerField()
    categories = serializers.ListField(child=serializers.CharField())
    labels = serializers.ListField(child=serializers.CharField())
    collection = serializers.BooleanField(help_text="Whether the collection goes too, if nothing else is in it.")


class Imports(generics.ListAPIView[Import]):
    """The collection's imports, the newest first."""

    serializer_class = ImportSerializer
    read_action = write_action = Action.IMPORT_DATA_SET

    def get_queryset(self) -> QuerySet[Import]:
        return imports_of(collection_or_404(self.request.user, self.kwargs["slug"]))

    @extend_schema(request={"multipart/form-data": DataSetImportSerializer}, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Starts an import. The finished job's result is its report."""
        collection = collection_or_404(request.user, slug)
        options = validated(DataSetImportSerializer(data=request.data))
        job = jobs.start_import(user_of(request), collection, options.pop("file"), options)
        return Response(JobSerializer(job).data, status=202)


class ImportUndo(APIView):
    read_action = write_action = Action.IMPORT_DATA_SET

    @extend_schema(responses=UndoSummarySerializer)
    def get(self, request: Request, import_id: UUID) -> Response:
        """What undoing the import would remove and keep, or what it did."""
        return Response(UndoSummarySerializer(undo_summary(get_object_or_404(Import, pk=import_id))).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, import_id: UUID) -> Response:
        """Removes all that the import added, but for what others have built on. The job's result says what went."""
        job = start_undo(user_of(request), get_object_or_404(Import, pk=import_id))
        return Response(JobSerializer(job).data, status=202)


class Exports(APIView):
    write_action = Action.EXPORT_DATA_SET

    @extend_schema(request=DataSetExportSerializer, parameters=[IDEMPOTENCY_KEY], responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Starts an export of what the caller may see. The finished job's result has `download` and `notices`."""
        collection = collection_or_404(request.user, slug)
        options = ExportOptions(**validated(DataSetExportSerializer(data=request.data)))
        start = partial(jobs.start_export, user_of(request), collection, options)
        job = once_for_key(request, EXPORT, visible_jobs(request.user), start)
        return Response(JobSerializer(job).data, status=202)


class ExportFile(APIView):
    read_action = Action.EXPORT_DATA_SET

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, job_id: UUID) -> HttpResponseBase:
        """The zip file of an export that the caller started. It is kept for a day, while they may see all in it."""
        job = get_object_or_404(visible_jobs(request.user), pk=job_id, kind=EXPORT, state=State.DONE)
        return files.serve(request, export_file(job, user_of(request)), "application/zip", job.result["name"])
