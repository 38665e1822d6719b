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
        return self._set(username, True)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        """Reinstates a person, and their work."""
        return self._set(username, False)

    def _set(self, username: str, suspended: bool) -> Response:
        set_suspended(user_of(self.request), get_object_or_404(accounts(), username=username), suspended)
        return Response(status=204)
