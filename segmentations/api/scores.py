"""Scores of a page, and score boards."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from repository.visibility import collection_or_404, visible_pages
from segmentations.score_boards import board, page_scores


class PageScoreSerializer(serializers.Serializer[Any]):
    granularity = serializers.IntegerField()
    capture = serializers.UUIDField()
    contributors = serializers.IntegerField()
    pending = serializers.BooleanField()
    best = serializers.IntegerField(help_text="The score of the best segmentation.")
    top = serializers.IntegerField(allow_null=True, help_text="The highest score of a person.")
    mine = serializers.IntegerField(allow_null=True, help_text="The caller's score.")


class PlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="user.name")
    points = serializers.IntegerField()
    segmentations = serializers.IntegerField(help_text="Those that count, which is one for each page.")


def _whole_list(results: Any) -> Response:
    return Response({"next": None, "previous": None, "results": results})


def _list_schema(name: str, item: type[serializers.Serializer[Any]]) -> Any:
    links = {side: serializers.URLField(allow_null=True) for side in ("next", "previous")}
    return inline_serializer(name, {**links, "results": item(many=True)})


class PageScores(APIView):
    @extend_schema(responses=_list_schema("PageScores", PageScoreSerializer))
    def get(self, request: Request, page_id: UUID) -> Response:
        """The best segmentation's score and the caller's, for each granularity."""
        return _whole_list(page_scores(request.user, get_object_or_404(visible_pages(request.user), pk=page_id)))


class Leaderboard(APIView):
    @extend_schema(responses=_list_schema("Leaderboard", PlaceSerializer), parameters=[OpenApiParameter("collection")])
    def get(self, request: Request) -> Response:
        """The 100 contributors with most support from other people."""
        slug = request.query_params.get("collection")
        places = board(request.user, collection_or_404(request.user, slug) if slug else None)
        return _whole_list(PlaceSerializer(places, many=True).data)
