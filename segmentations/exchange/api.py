"""The API routes that import and export a collection."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from pageseg.errors import InputError
from pageseg.formats.records import KINDS
from pageseg.formats.writing import FORMATS
from pageseg.granularity import GRANULARITIES
from repository import files
from repository.jobs.api import JobSerializer
from repository.jobs.models import State
from repository.jobs.service import visible_jobs
from repository.visibility import collection_or_404
from segmentations.exchange import jobs
from segmentations.exchange.exporting import ExportOptions
from segmentations.exchange.labelling import parse_label_map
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
    format = serializers.ChoiceField(list(FORMATS))
    kinds = serializers.ListField(child=serializers.ChoiceField(KINDS), default=list, max_length=len(KINDS))
    granularity = serializers.IntegerField(required=False, **_LEVELS)
    blocks_only = serializers.BooleanField(default=False)


class Imports(APIView):
    write_action = Action.IMPORT_DATA_SET

    @extend_schema(request={"multipart/form-data": DataSetImportSerializer}, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Starts an import. The finished job's result is its report."""
        collection = collection_or_404(request.user, slug)
        body = DataSetImportSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        options = dict(body.validated_data)
        job = jobs.start_import(user_of(request), collection, options.pop("file"), options)
        return Response(JobSerializer(job).data, status=202)


class Exports(APIView):
    write_action = Action.EXPORT_DATA_SET

    @extend_schema(request=DataSetExportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Starts an export of what the caller may see. The finished job's result has the `download` address."""
        collection = collection_or_404(request.user, slug)
        body = DataSetExportSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        job = jobs.start_export(user_of(request), collection, ExportOptions(**body.validated_data))
        return Response(JobSerializer(job).data, status=202)


class ExportFile(APIView):
    read_action = Action.EXPORT_DATA_SET

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, job_id: UUID) -> HttpResponseBase:
        """The zip file of an export that the caller started. It is kept for a day."""
        job = get_object_or_404(visible_jobs(request.user), pk=job_id, kind=jobs.EXPORT, state=State.DONE)
        jobs.ensure_nothing_taken_down(job)
        return files.serve(request, jobs.file_of(job.subject), "application/zip", job.result["name"])
