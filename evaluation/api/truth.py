"""A capture's ground truth, and a collection's choice of it."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from repository.models import Collection
from repository.visibility import collection_or_404
from segmentations.api.best import CONTENT_PARAMETER, GranularityQuery, with_details
from segmentations.json_fields import AssistedBy, BlockSerializer
from segmentations.truth import catch_up_if_small, ground_truth
from segmentations.truth_choice import choose_truth, chosen_truth, truth_choices
from segmentations.visibility import capture_with_blocks_or_404


class TruthSerializer(serializers.Serializer[Any]):
    source_name = serializers.CharField(help_text="A consensus method, or a reference's name such as `approved`.")
    granularity = serializers.IntegerField()
    assisted_by = AssistedBy()
    blocks = BlockSerializer(many=True)


class TruthChoice(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100, help_text="A consensus method, or a reference's name.")
    choices = serializers.ListField(child=serializers.CharField(), read_only=True)


class CaptureTruth(APIView):
    @extend_schema(responses=TruthSerializer, parameters=[GranularityQuery, CONTENT_PARAMETER])
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The ground truth, as a release or a run would take it now."""
        capture = capture_with_blocks_or_404(request.user, capture_id)
        query = validated(GranularityQuery(data=request.GET))
        catch_up_if_small(capture.page.collection, capture.page.collection.ground_truth)
        truth = ground_truth(capture, query.get("granularity"))
        if truth is None:
            raise NotFound(_("This capture has no ground truth. Its page shows what work it has."))
        blocks = with_details(request, capture, [block.to_json() for block in truth.blocks])
        source = {"source_name": truth.source.name, "granularity": truth.source.granularity}
        return Response({**source, "assisted_by": truth.assisted_by, "blocks": blocks})


class CollectionTruth(APIView):
    write_action = Action.EVALUATE

    @extend_schema(responses=TruthChoice)
    def get(self, request: Request, slug: str) -> Response:
        """The method or reference that is the collection's ground truth."""
        return _choice(collection_or_404(request.user, slug))

    @extend_schema(request=TruthChoice, responses=TruthChoice)
    def post(self, request: Request, slug: str) -> Response:
        """Chooses it. Once pages have it, only an admin can change it."""
        collection, asked = collection_or_404(request.user, slug), validated(TruthChoice(data=request.data))
        choose_truth(user_of(request), collection, asked["name"])
        return _choice(collection)


def _choice(collection: Collection) -> Response:
    return Response({"name": chosen_truth(collection), "choices": truth_choices(collection)})
