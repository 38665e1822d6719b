import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile, File
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from evaluation import leaderboard, results, runs, tables
from evaluation.models import Run, RunPage, Split
from evaluation.run_figures import as_of, headline
from evaluation.uploads import on_disk
from evaluation.visibility import (
    ensure_in_charge,
    finished_run_or_404,
    finished_runs,
    is_in_charge,
    visible_run_pages,
    visible_runs,
)
from jobs.models import Job
from jobs.stored_messages import in_readers_language
from pageseg.formats.detections import DEFAULT_MIN_CONFIDENCE
from repository.api.idempotency import IDEMPOTENCY_KEY, once_for_key
from repository.api.stored_message_field import StoredMessageField
from repository.visibility import collection_or_404

_TABLE = {
    (200, "text/csv"): OpenApiTypes.STR,
    (200, "application/x-tex"): OpenApiTypes.STR,
    (200, "application/json"): OpenApiTypes.OBJECT,
}


class ProgressSerializer(serializers.ModelSerializer[Job]):
    error = StoredMessageField(required=False, allow_blank=True)

    class Meta:
        model = Job
        fields = ["id", "state", "done", "total", "error"]


class RunSerializer(serializers.ModelSerializer[Run]):
    collection = serializers.CharField(source="collection.slug")
    release = serializers.CharField(source="release.name", allow_null=True)
    owner = serializers.CharField(source="owner.name", allow_null=True)
    finished = serializers.BooleanField(source="is_finished")
    job = ProgressSerializer(allow_null=True)
    notices = serializers.SerializerMethodField(help_text="What was passed over. Only for its owner and admins.")
    edition = serializers.IntegerField(allow_null=True, help_text="The release's edition that the figures are of.")
    pending = serializers.BooleanField(
        source="is_pending", help_text="Its pages have changed, and new figures are due."
    )
    map = serializers.SerializerMethodField(help_text="COCO's mAP, from 0 to 1. None in a run of an earlier MoB.")
    average_precision = serializers.SerializerMethodField(help_text="By label. `figures.boxes` has AP50 and AP75.")
    min_confidence = serializers.SerializerMethodField(help_text="Blocks below it count for mAP alone.")
    earlier_figures = serializers.ListField(
        child=serializers.DictField(),
        help_text="The oldest first: `edition`, `f1`, `figures`, `ceiling` and more, until `replaced_at`.",
    )

    class Meta:
        model = Run
        fields = [
            *("id", "collection", "algorithm", "version", "release", "split", "granularity", "owner", "created_at"),
            *("finished", "job", "f1", "figures", "ceiling", "trained_on", "truth_sources", "truth_digest", "notices"),
            *("edition", "pending", "earlier_figures", "map", "average_precision", "min_confidence", "assisted_on"),
        ]

    def get_map(self, run: Run) -> float | None:
        return headline(run)["map"]

    def get_average_precision(self, run: Run) -> dict[str, float]:
        return headline(run)["average_precision"]

    def get_min_confidence(self, run: Run) -> float | None:
        return headline(run)["min_confidence"]

    def get_notices(self, run: Run) -> list[str]:
        shown = run.shown_notices if is_in_charge(self.context["request"].user, run) else []
        return [in_readers_language(notice) for notice in shown]


class RunPageSerializer(serializers.ModelSerializer[RunPage]):
    class Meta:
        model = RunPage
        fields = ["capture", "left_out", "f1", "scores"]


class BoardQuery(serializers.Serializer[Any]):
    granularity = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=10)
    release = serializers.CharField(default="", allow_blank=True, help_text="With none, today's ground truth.")
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)


class EditionQuery(serializers.Serializer[Any]):
    edition = serializers.IntegerField(default=None, min_value=1, help_text="For the figures on an earlier edition.")


def _asked_edition(request: Request) -> int | None:
    return validated(EditionQuery(data=request.query_params))["edition"]


class NewRun(BoardQuery):
    algorithm = serializers.CharField(max_length=runs.LONGEST_NAME)
    version = serializers.CharField(max_length=runs.LONGEST_NAME, default="", allow_blank=True)
    file = serializers.FileField(
        required=False,
        allow_empty_file=True,
        help_text="As multipart: COCO's results, YOLO's labels in a zip file, or any format that MoB imports.",
    )
    results = serializers.ListField(
        required=False, help_text="Instead of a file: COCO's list of results, or a Webis document for each page."
    )
    min_confidence = serializers.FloatField(
        default=DEFAULT_MIN_CONFIDENCE, min_value=0, max_value=1, help_text="Blocks below it count for mAP alone."
    )
    segmentation = serializers.CharField(default="", allow_blank=True, help_text="Where a page has several: which.")
    trained = serializers.BooleanField(default=False, help_text="It was trained on pages that it is scored on.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "file" in attrs and "results" in attrs:
            raise serializers.ValidationError(_('Give either "file" or "results".'))
        return attrs


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(
        allow_null=True, help_text="None if it was trained on these pages, assisted their ground truth, or is outdated."
    )
    outdated = serializers.BooleanField(help_text="The ground truth has changed since.")
    run = RunSerializer()


class BoardSerializer(BoardQuery):
    results = StandingSerializer(many=True)


class Runs(generics.ListAPIView[Run]):
    """A collection's evaluation runs."""

    serializer_class = RunSerializer
    queryset = Run.objects.none()
    write_action = Action.EVALUATE

    def get_queryset(self) -> QuerySet[Run]:
        user = self.request.user
        return visible_runs(user).filter(collection=collection_or_404(user, self.kwargs["slug"]))

    @extend_schema(request=NewRun, responses={202: RunSerializer}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, slug: str) -> Response:
        """Queues a run. With no results, it scores the segmentations stored under the algorithm's name."""
        collection, options = collection_or_404(request.user, slug), validated(NewRun(data=request.data))
        sent: Sequence[File] = request.FILES.getlist("file") if options.pop("file", None) is not None else []
        if "results" in options:
            sent = [ContentFile(json.dumps(options.pop("results")).encode(), "results")]
        with on_disk(*sent) as paths:
            submit = partial(runs.submit_results, user_of(request), collection, paths, **options)
            run = once_for_key(request, runs.SCORE_RUN, visible_runs(request.user), submit)
        return Response(self.get_serializer(run).data, status=202)


class RunDetail(generics.RetrieveDestroyAPIView[Run]):
    """A run with its state and mean scores. Its owner or an admin deletes it."""

    serializer_class = RunSerializer
    lookup_url_kwarg = "run_id"
    write_action = Action.EVALUATE

    def get_queryset(self) -> QuerySet[Run]:
        return visible_runs(self.request.user)

    @extend_schema(parameters=[EditionQuery])
    def get(self, request: Request, run_id: UUID) -> Response:
        return Response(self.get_serializer(as_of(self.get_object(), _asked_edition(request))).data)

    def perform_destroy(self, instance: Run) -> None:
        ensure_in_charge(self.request.user, instance)
        runs.delete_run(user_of(self.request), instance)


class RunPages(generics.ListAPIView[RunPage]):
    """Each page's scores."""

    serializer_class = RunPageSerializer
    queryset = RunPage.objects.none()
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[RunPage]:
        run = finished_run_or_404(self.request.user, self.kwargs["run_id"])
        return visible_run_pages(self.request.user, run).defer("truth", "candidate")


class RunTable(APIView):
    @extend_schema(parameters=[EditionQuery], responses=_TABLE)
    def get(self, request: Request, run_id: UUID, table: str, format_name: str) -> HttpResponse:
        """The table `means`, `levels`, `labels`, `ap` or `pages`, as `csv`, `tex` or `json`."""
        run = get_object_or_404(visible_runs(request.user), pk=run_id)
        shown = tables.run_table(run, table, visible_run_pages(request.user, run), _asked_edition(request))
        return tables.download(shown, table, format_name)


class Comparison(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, run_id: UUID, other_id: UUID) -> Response:
        """By measure: the first run's F1 minus the second's, on the pages that both have."""
        comparisons = results.pair_up(request.user, run_id, other_id).comparisons
        return Response({measure: asdict(comparison) for measure, comparison in comparisons.items()})


class ComparisonTable(APIView):
    """The comparison of two runs, as `csv` or `tex`."""

    @extend_schema(responses=_TABLE, operation_id="runs_comparison_table")
    def get(self, request: Request, run_id: UUID, other_id: UUID, format_name: str) -> HttpResponse:
        table = tables.comparison_table(results.pair_up(request.user, run_id, other_id))
        return tables.download(table, "comparison", format_name)


def _asked_standings(request: Request, slug: str) -> tuple[leaderboard.Board, list[leaderboard.Standing]]:
    collection, query = collection_or_404(request.user, slug), BoardQuery(data=request.query_params)
    board, finished = leaderboard.Board(**validated(query)), finished_runs(request.user, collection)
    if not request.query_params.keys() & query.fields.keys():
        board = leaderboard.newest_board(finished)
    if board.release:
        runs.find_release(collection, board.release)
    return board, leaderboard.rank(finished, board)


class AlgorithmLeaderboard(APIView):
    @extend_schema(parameters=[BoardQuery], responses=BoardSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Algorithms by overall F1. With no parameters, on what the newest run was scored on."""
        board, standings = _asked_standings(request, slug)
        return Response(BoardSerializer({**asdict(board), "results": standings}, context={"request": request}).data)


class AlgorithmLeaderboardTable(APIView):
    """The algorithms' leaderboard, as `csv` or `tex`."""

    @extend_schema(parameters=[BoardQuery], responses=_TABLE, operation_id="collections_algorithms_table")
    def get(self, request: Request, slug: str, format_name: str) -> HttpResponse:
        return tables.download(tables.leaderboard_table(_asked_standings(request, slug)[1]), slug, format_name)
