from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from extraction.search.wire_format import SearchQuestionSerializer, result_json


class MatchingBlockSerializer(serializers.Serializer[Any]):
    x = serializers.IntegerField(allow_null=True)
    y = serializers.IntegerField(allow_null=True)
    width = serializers.IntegerField(allow_null=True)
    height = serializers.IntegerField(allow_null=True)
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    text = serializers.CharField()
    image = serializers.CharField(allow_null=True, help_text="The path of the block, cut from the screenshot.")


class SearchResultSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    score = serializers.FloatField()
    page = serializers.UUIDField()
    capture = serializers.UUIDField()
    collection = serializers.CharField()
    url = serializers.CharField()
    source_id = serializers.CharField()
    title = serializers.CharField()
    block = MatchingBlockSerializer()


class SearchAnswerSerializer(serializers.Serializer[Any]):
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = SearchResultSerializer(many=True)
    added_terms = serializers.ListField(child=serializers.CharField())
    pending = serializers.BooleanField(help_text="True while some stored pages are not searched yet.")
    unread = serializers.IntegerField(help_text="How many captures cannot be read, and are left out.")


class SearchResults(APIView):
    """Pages ranked by BM25 on their template-free text, each with its matching block."""

    @extend_schema(parameters=[SearchQuestionSerializer], responses=SearchAnswerSerializer)
    def get(self, request: Request) -> Response:
        given = SearchQuestionSerializer(data=request.query_params)
        given.is_valid(raise_exception=True)
        found = given.answer_for(request.user)
        address, page = request.build_absolute_uri(), given.validated_data["page"]
        return Response(
            {
                "next": replace_query_param(address, "page", page + 1) if found.has_more else None,
                "previous": replace_query_param(address, "page", page - 1) if page > 1 else None,
                "results": [result_json(result) for result in found.results],
                "added_terms": found.added_terms,
                "pending": found.is_pending,
                "unread": found.unread.count(),
            }
        )
