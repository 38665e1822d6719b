"""Who is calling the API, and whether the permission table lets them."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from accounts.models import Token, User
from accounts.permissions import Action, may, refusal_message
from accounts.tokens import find_token


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if not scheme:
            return None
        if scheme.lower() != "bearer":
            raise AuthenticationFailed(_("Send the token as “Authorization: Bearer TOKEN”."))
        token = find_token(secret.strip())
        if token is None:
            raise AuthenticationFailed(_("The token is unknown or revoked. Log in again, or make a new one."))
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ByPermissionTable(BasePermission):
    """A view names its `read_action` (READ by default) and its `write_action` (OPERATE by default)."""

    def has_permission(self, request: Request, view: object) -> bool:
        if not hasattr(view, (request.method or "").lower()):
            # Refused as an unknown method, which is the truer answer.
            return True
        if request.method in SAFE_METHODS:
            action = getattr(view, "read_action", Action.READ)
        else:
            action = getattr(view, "write_action", Action.OPERATE)
        if may(request.user, action):
            return True
        self.message = refusal_message(action)
        return False
