from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from repository.models import Page
from repository.takedown import set_taken_down


class Takedown(APIView):
    write_action = Action.MANAGE_REPOSITORY

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, page_id: UUID) -> Response:
        """Takes a page down. Nobody sees it or its work, and it cannot be added again."""
        set_taken_down(user_of(request), get_object_or_404(Page, pk=page_id), True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, page_id: UUID) -> Response:
        """Restores a page, and its work."""
        set_taken_down(user_of(request), get_object_or_404(Page, pk=page_id), False)
        return Response(status=204)
