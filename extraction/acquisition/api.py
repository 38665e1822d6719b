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
from extraction.acquisition import reading, starting
from extraction.acquisition.models import AcquiredPage, Acquisition
from extraction.runs.api import ExtractionRunSerializer, NewRun
from extraction.runs.downloads import JSON_LINES, download, json_lines
from extraction.runs.reading import changeable_or_404, run_or_404, runs_of
from repository.api.stored_message_field import StoredMessageField
from repository.visibility import collection_or_404

_RDF_SUFFIXES = {"turtle": ".ttl", "json-ld": ".jsonld"}


class NewAcquisition(NewRun):
    ontology = serializers.CharField(trim_whitespace=False, help_text="The acquisition ontology, as YAML.")
    strategy = serializers.ChoiceField(starting.STRATEGIES, default="beam")
    known = serializers.CharField(required=False, help_text="The known instances, as Turtle or JSON-LD.")
    start = serializers.CharField(required=False, max_length=2000, help_text="Walk a site from this address instead.")
    query = serializers.CharField(required=False, max_length=500, help_text="What to type into its search form.")
    hosts = serializers.ListField(
        child=serializers.CharField(max_length=300), required=False, max_length=starting.MOST_HOSTS
    )
    max_pages = serializers.IntegerField(min_value=1, max_value=starting.MOST_FETCHED, default=50)

    def validate_known(self, text: str) -> bytes:
        return text.encode()


class AcquisitionSerializer(ExtractionRunSerializer):
    ontology = serializers.CharField()
    strategy = serializers.CharField()
    journey = serializers.DictField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())


class AcquiredPageSerializer(serializers.ModelSerializer[AcquiredPage]):
    error = StoredMessageField(required=False, allow_blank=True)

    class Meta:
        model = AcquiredPage
        fields = ["capture", "url", "data", "evidence", "error"]


class Acquisitions(generics.ListAPIView[Acquisition]):
    """A collection's acquisitions."""

    serializer_class = ExtractionRunSerializer
    queryset = Acquisition.objects.none()
    write_action = Action.EXTRACT

    def get_queryset(self) -> QuerySet[Acquisition]:
        collection = collection_or_404(self.request.user, self.kwargs["slug"])
        return runs_of(Acquisition, self.request.user, collection)

    @extend_schema(request=NewAcquisition, responses={202: AcquisitionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queues the acquisition of an ontology's pieces from the selected pages, or from a walk through a site."""
        collection, asked = collection_or_404(request.user, slug), NewAcquisition(data=request.data)
        asked.is_valid(raise_exception=True)
        acquisition = starting.add_acquisition(user_of(request), collection, asked.validated_data)
        return Response(AcquisitionSerializer(acquisition).data, status=202)


class AcquisitionDetail(APIView):
    """An acquisition with its state. Its owner or an admin deletes it, with its records."""

    write_action = Action.EXTRACT

    @extend_schema(responses=AcquisitionSerializer)
    def get(self, request: Request, acquisition_id: UUID) -> Response:
        return Response(AcquisitionSerializer(run_or_404(Acquisition, request.user, acquisition_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, acquisition_id: UUID) -> Response:
        changeable_or_404(Acquisition, request.user, acquisition_id).delete()
        return Response(status=204)


class AcquisitionRecords(generics.ListAPIView[AcquiredPage]):
    """The data of each page, with its evidence."""

    serializer_class = AcquiredPageSerializer
    queryset = AcquiredPage.objects.none()
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[AcquiredPage]:
        viewer = self.request.user
        return reading.visible_rows(viewer, run_or_404(Acquisition, viewer, self.kwargs["acquisition_id"]))


class AcquisitionExport(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("format_name", str, "path", enum=["jsonl", *_RDF_SUFFIXES])],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, acquisition_id: UUID, format_name: str) -> StreamingHttpResponse:
        """The records, or the domain ontology with the known instances and the new ones."""
        from pageseg.mining.acquisition.domain import RDF_FORMATS

        acquisition = run_or_404(Acquisition, request.user, acquisition_id)
        if format_name == "jsonl":
            rows = reading.visible_rows(request.user, acquisition).iterator(100)
            records = map(AcquiredPageSerializer().to_representation, rows)
            return download(acquisition, json_lines(records), JSON_LINES, ".jsonl")
        if format_name not in RDF_FORMATS:
            raise Http404
        graph = reading.filled_domain(request.user, acquisition).serialize(format_name)
        return download(acquisition, [graph], RDF_FORMATS[format_name], _RDF_SUFFIXES[format_name])
