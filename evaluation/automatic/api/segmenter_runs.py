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
from evaluation.automatic import model_train, page_works, segmenter_run
from evaluation.automatic.capture_tree import tree_of
from evaluation.automatic.choices import Choice, choose
from evaluation.automatic.models import TrainedModel
from evaluation.automatic.own_labels import OwnLabels
from evaluation.automatic.visibility import ensure_may_delete, visible_models
from evaluation.models import Split
from jobs.models import Job
from pageseg import segmenters
from pageseg.rules import Problem
from repository import files
from repository.api.idempotency import IDEMPOTENCY_KEY, once_for_key
from repository.api.jobs import JobSerializer
from repository.visibility import collection_or_404
from repository.visible_jobs import visible_jobs
from segmentations.api.segmentations import SegmentationSerializer
from segmentations.visibility import capture_with_blocks_or_404


class SegmenterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    version = serializers.CharField()


class SegmenterListSerializer(serializers.Serializer[Any]):
    next = serializers.CharField(allow_null=True)
    previous = serializers.CharField(allow_null=True)
    results = SegmenterSerializer(many=True)


class TreeQuery(serializers.Serializer[Any]):
    granularity = serializers.IntegerField(default=segmenters.DEFAULT_GRANULARITY, min_value=0, max_value=10)


class ModelQuery(serializers.Serializer[Any]):
    model = serializers.UUIDField(
        default=None, allow_null=True, help_text="A trained model, in place of the shipped one."
    )


class TreeBlockSerializer(serializers.Serializer[Any]):
    x = serializers.FloatField()
    y = serializers.FloatField()
    width = serializers.FloatField()
    height = serializers.FloatField()
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    parent = serializers.IntegerField(help_text="Its parent's position in the tree, or -1 for the page.")  # type: ignore[assignment]
    granularities = serializers.ListField(child=serializers.IntegerField(), help_text="Those whose cut it is in.")


class LabelledTreeSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(help_text="The model's.")
    tree = TreeBlockSerializer(many=True, help_text="The page first, and each block before those inside it.")


class SegmenterChoice(TreeQuery):
    algorithm = serializers.CharField(default=segmenters.OWN, max_length=100, help_text="A name from `segmenters`.")
    model = serializers.UUIDField(default=None, allow_null=True, help_text="A trained model, for `mob`.")


class CollectionSegmenting(SegmenterChoice):
    release = serializers.CharField(default="", allow_blank=True, help_text="With none, today's ground truth.")
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)
    truth_granularity = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, max_value=10, help_text="With none, each page's most used."
    )


class NewTrainedModel(serializers.Serializer[Any]):
    release = serializers.CharField(default="", allow_blank=True, help_text="Learn from its training pages alone.")


class TrainedModelSerializer(serializers.ModelSerializer[TrainedModel]):
    collection = serializers.CharField(source="collection.slug")
    owner = serializers.CharField(source="owner.name", allow_null=True)

    class Meta:
        model = TrainedModel
        fields = ["id", "collection", "version", "release", "pages", "granularities", "labels", "owner", "created_at"]


def _model(request: Request, model_id: UUID | None) -> TrainedModel | None:
    return get_object_or_404(visible_models(request.user), pk=model_id) if model_id else None


def _asked(request: Request, serializer: type[SegmenterChoice]) -> tuple[Choice, dict[str, Any]]:
    """The chosen segmenter, and the body's other fields."""
    fields = validated(serializer(data=request.data))
    model = _model(request, fields.pop("model"))
    return choose(fields.pop("algorithm"), fields.pop("granularity"), model), fields


class Segmenters(APIView):
    @extend_schema(responses=SegmenterListSerializer)
    def get(self, request: Request) -> Response:
        """The built-in and the installed segmenters."""
        found = [{"name": name, "version": segmenters.algorithm_version(name)} for name in segmenters.algorithms()]
        return Response({"next": None, "previous": None, "results": found})


class SegmentCapture(APIView):
    write_action = Action.SUBMIT_ALGORITHM

    @extend_schema(request=SegmenterChoice, responses={201: SegmentationSerializer, 202: JobSerializer})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Runs a segmenter now, and stores its blocks. They do not vote. For a large page it queues a job."""
        capture = capture_with_blocks_or_404(request.user, capture_id)
        labels = OwnLabels(capture.page.collection)
        made = segmenter_run.segment_or_queue(user_of(request), capture, _asked(request, SegmenterChoice)[0], labels)
        if isinstance(made, Job):
            return Response(JobSerializer(made).data, status=202)
        data = SegmentationSerializer(made).data
        # Not stored, because the labels of a members-only model are not for all who see these blocks.
        unmatched = [Problem("unmatched_labels", notice).to_json() for notice in labels.notices]
        return Response({**data, "warnings": [*unmatched, *data["warnings"]]}, status=201)


class LabelledTree(APIView):
    @extend_schema(parameters=[ModelQuery], responses=LabelledTreeSerializer)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The labelled tree of MoB's segmenter. Each granularity is a cut of it."""
        capture = capture_with_blocks_or_404(request.user, capture_id)
        model = _model(request, validated(ModelQuery(data=request.query_params))["model"])
        choice = choose(segmenters.OWN, segmenters.DEFAULT_GRANULARITY, model)
        return Response({"version": choice.version, "tree": tree_of(capture, choice)})


class VipsTree(APIView):
    @extend_schema(parameters=[TreeQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """VIPS's block tree, with each block's degree of coherence."""
        capture = capture_with_blocks_or_404(request.user, capture_id)
        query = validated(TreeQuery(data=request.query_params))
        return Response({"tree": page_works.vips_tree.answer(page_works.LAYOUT, capture, **query)})


class SegmentCollection(APIView):
    write_action = Action.EVALUATE

    @extend_schema(request=CollectionSegmenting, responses={202: JobSerializer}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, slug: str) -> Response:
        """Queues the segmenting of every capture. The job's result names the `run` that scores it, if there is one."""
        collection = collection_or_404(request.user, slug)
        choice, board = _asked(request, CollectionSegmenting)
        start = partial(segmenter_run.start_segmenting, user_of(request), collection, choice, **board)
        job = once_for_key(request, segmenter_run.SEGMENT_COLLECTION, visible_jobs(request.user), start)
        return Response(JobSerializer(job).data, status=202)


class TrainedModels(generics.ListAPIView[TrainedModel]):
    """The models trained on a collection."""

    serializer_class = TrainedModelSerializer
    queryset = TrainedModel.objects.none()
    write_action = Action.EVALUATE

    def get_queryset(self) -> QuerySet[TrainedModel]:
        user = self.request.user
        return visible_models(user).filter(collection=collection_or_404(user, self.kwargs["slug"]))

    @extend_schema(request=NewTrainedModel, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queues the training of MoB's segmenter. The job's result names the `model`."""
        collection, body = collection_or_404(request.user, slug), validated(NewTrainedModel(data=request.data))
        job = model_train.start_training(user_of(request), collection, body["release"])
        return Response(JobSerializer(job).data, status=202)


class TrainedModelDetail(generics.RetrieveDestroyAPIView[TrainedModel]):
    """A trained model. Its owner or an admin deletes it."""

    serializer_class = TrainedModelSerializer
    lookup_url_kwarg = "model_id"
    write_action = Action.EVALUATE

    def get_queryset(self) -> QuerySet[TrainedModel]:
        return visible_models(self.request.user)

    def perform_destroy(self, instance: TrainedModel) -> None:
        ensure_may_delete(self.request.user, instance)
        model_train.delete_model(user_of(self.request), instance)


class TrainedModelFile(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, model_id: UUID) -> HttpResponseBase:
        """For `mob segment --model`."""
        model = get_object_or_404(visible_models(request.user), pk=model_id)
        return files.serve(request, model.file, "application/zip", f"{model.collection.slug}-{model.version}.npz")
