"""Moving and deleting many pages, and deleting a collection."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from jobs.models import Job
from repository.api.jobs import JobSerializer
from repository.collection_deletion import delete_collection
from repository.destinations import find_destination
from repository.models import Page
from repository.models.collections import OWN_PLACE
from repository.page_deletion import delete_pages
from repository.page_moves import move_pages
from repository.rights import known_pages
from repository.visibility import collection_or_404

MOST_PAGES = 20_000

_DONE_OR_JOB = {204: None, 202: JobSerializer}


class DestinationField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(help_text=f"A collection's slug, or `{OWN_PLACE}` for the caller's private place.", **options)

    def run_validation(self, data: Any = empty) -> Any:
        collection = find_destination(user_of(self.context["request"]), super().run_validation(data))
        if collection is None:
            message = _("There is no such collection that you may see. Check its slug, or ask to be made a member.")
            raise serializers.ValidationError(message, "not_found")
        return collection


class ChosenPagesSerializer(serializers.Serializer[Any]):
    pages = serializers.ListField(child=serializers.UUIDField(), allow_empty=False, max_length=MOST_PAGES)

    def validate_pages(self, ids: list[Any]) -> QuerySet[Page]:
        pages = known_pages(self.context["request"].user).filter(pk__in=ids)
        found = set(pages.values_list("pk", flat=True))
        if unknown := next((pk for pk in ids if pk not in found), None):
            message = _("There is no page %(id)s that you may see. Check the id, or leave it out.")
            raise serializers.ValidationError(message % {"id": unknown}, "not_found")
        return pages


class MoveSerializer(ChosenPagesSerializer):
    collection = DestinationField()


class PagesDeletion(APIView):
    write_action = Action.CAPTURE

    @extend_schema(request=ChosenPagesSerializer, responses=_DONE_OR_JOB)
    def post(self, request: Request) -> Response:
        """Deletes pages with all work on them, for good. More than 100 are deleted by a job."""
        given = validated(ChosenPagesSerializer(data=request.data, context={"request": request}))
        return _done_or_job(delete_pages(user_of(request), given["pages"]))


class PagesMove(APIView):
    write_action = Action.CAPTURE

    @extend_schema(request=MoveSerializer, responses=_DONE_OR_JOB)
    def post(self, request: Request) -> Response:
        """Moves pages with all work on them. More than 100 are moved by a job."""
        given = validated(MoveSerializer(data=request.data, context={"request": request}))
        return _done_or_job(move_pages(user_of(request), given["pages"], given["collection"]))


class CollectionDeletion:
    """For the view of one collection."""

    @extend_schema(
        parameters=[OpenApiParameter("confirm", required=True, description="The collection's name or slug.")],
        responses=_DONE_OR_JOB,
    )
    def delete(self, request: Request, slug: str) -> Response:
        """Deletes a collection with all that it holds, for good. With more than 100 pages, a job does it."""
        actor = user_of(request)
        typed_name = request.query_params.get("confirm")
        if typed_name is None:
            message = _("This deletes all that the collection holds. Add ?confirm= and its name to the address.")
            raise serializers.ValidationError({"confirm": message}, "required")
        return _done_or_job(delete_collection(actor, collection_or_404(actor, slug), typed_name))


def _done_or_job(job: Job | None) -> Response:
    return Response(JobSerializer(job).data, status=202) if job else Response(status=204)
