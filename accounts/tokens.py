"""Issuing, checking and revoking API tokens."""

import hashlib
import secrets
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.full_disk import unless_disk_full
from accounts.models import Token, User

_SESSION_KEY = "api_token"


def issue_token(user: User, name: str) -> tuple[Token, str]:
    """The record, and the secret, which cannot be shown again."""
    secret = f"mob_{secrets.token_urlsafe(32)}"
    return Token.objects.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:]), secret


def find_token(secret: str) -> Token | None:
    token = Token.objects.select_related("user").filter(digest=_digest(secret)).first()
    if token is None or not token.user.is_active or token.user.is_participant:
        return None
    today = timezone.now().date()
    if token.last_used_on != today:
        with unless_disk_full():
            Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def issue_session_token(request: HttpRequest, user: User) -> str:
    """A token that ends when this login does."""
    token, secret = issue_token(user, _("Login through the API"))
    request.session[_SESSION_KEY] = token.digest
    return secret


def revoke_session_token(request: HttpRequest, **_: Any) -> None:
    if digest := request.session.get(_SESSION_KEY):
        Token.objects.filter(digest=digest).delete()


def _digest(secret: str) -> str:
    # The secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
