from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from accounts.suspension import set_suspended
from accounts.users import accounts


class Suspension(APIView):
    write_action = Action.MANAGE_PEOPLE

    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, username: str) -> Response:
        """Suspends a person. They cannot log in, and their work is hidden and does not vote."""
        set_suspended(user_of(request), get_object_or_404(accounts(), username=username), True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """Reinstates a person, and their work."""
        set_suspended(user_of(request), get_object_or_404(accounts(), username=username), False)
        return Response(status=204)
