from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.full_disk import unless_disk_full
from evaluation.agreements import agreement_to_show, draw_heat_map, heat_map_name
from evaluation.collection_agreement import collection_agreement, most_disputed
from evaluation.models import CaptureAgreement
from repository import files
from repository.api.stored_message_field import StoredMessageField
from repository.visibility import collection_or_404
from segmentations.api.best import GranularityQuery
from segmentations.visibility import capture_with_blocks_or_404


class AgreementSerializer(serializers.ModelSerializer[CaptureAgreement]):
    figures = serializers.DictField(help_text="`f1` and `max` by measure.")
    error = StoredMessageField(required=False, allow_blank=True)

    class Meta:
        model = CaptureAgreement
        fields = ["capture", "granularity", "contributors", "f1", "figures", "error"]


class CollectionAgreementSerializer(serializers.Serializer[Any]):
    captures = serializers.IntegerField()
    pending = serializers.IntegerField()
    figures = serializers.DictField(help_text="The mean `f1` and `max` by measure, and its number of `captures`.")


def _asked(request: Request, capture_id: UUID) -> CaptureAgreement:
    capture = capture_with_blocks_or_404(request.user, capture_id)
    query = validated(GranularityQuery(data=request.query_params))
    if row := agreement_to_show(capture, query.get("granularity")):
        return row
    raise NotFound(_("Agreement needs two people's work at one granularity. Ask again when it has come."), "too_few")


class CaptureAgreementDetail(APIView):
    @extend_schema(parameters=[GranularityQuery], responses=AgreementSerializer)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """How far people agree. With no granularity, at the one that most people chose."""
        return Response(AgreementSerializer(_asked(request, capture_id)).data)


class HeatMap(APIView):
    @extend_schema(parameters=[GranularityQuery], responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request, capture_id: UUID) -> HttpResponseBase:
        """Where people disagree, as a translucent picture to stretch over the screenshot."""
        row = _asked(request, capture_id)
        with unless_disk_full():
            return files.serve(request, heat_map_name(row), "image/png")
        return HttpResponse(draw_heat_map(row), content_type="image/png", headers={"Cache-Control": "no-store"})


class CollectionAgreementDetail(APIView):
    @extend_schema(responses=CollectionAgreementSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The mean agreement over a collection's captures."""
        means = collection_agreement(request.user, collection_or_404(request.user, slug))
        return Response(CollectionAgreementSerializer(means).data)


class Disputed(generics.ListAPIView[CaptureAgreement]):
    """A collection's captures, the most disputed first."""

    serializer_class = AgreementSerializer
    queryset = CaptureAgreement.objects.none()
    ordering = ("f1", "pk")

    def get_queryset(self) -> QuerySet[CaptureAgreement]:
        return most_disputed(self.request.user, collection_or_404(self.request.user, self.kwargs["slug"]))
