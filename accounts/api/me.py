"""The caller's account and tokens."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.validation import validated
from accounts.models import Token, User
from accounts.permissions import Action, user_of
from accounts.tokens import issue_token

ACCOUNT_FIELDS: dict[str, Callable[[], serializers.Field]] = {}
"""Upper apps add what they know of the caller here."""


class MeSerializer(serializers.ModelSerializer[User]):
    class Meta:
        model = User
        fields = ["username", "email", "role"]

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {name: make() for name, make in ACCOUNT_FIELDS.items()}


class TokenSerializer(serializers.ModelSerializer[Token]):
    id = serializers.CharField(read_only=True)

    class Meta:
        model = Token
        fields = ["id", "name", "ending", "created_at", "last_used_on"]
        read_only_fields = ["ending", "created_at", "last_used_on"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, source="secret", help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class Me(generics.RetrieveAPIView[User]):
    """The caller's account."""

    serializer_class = MeSerializer
    read_action = Action.MANAGE_OWN_ACCOUNT

    def get_object(self) -> User:
        return user_of(self.request)


class _OwnTokens(generics.GenericAPIView[Token]):
    serializer_class = TokenSerializer
    queryset = Token.objects.none()
    read_action = write_action = Action.MANAGE_OWN_ACCOUNT

    def get_queryset(self) -> QuerySet[Token]:
        return user_of(self.request).tokens.all()


class Tokens(_OwnTokens, generics.ListAPIView[Token]):
    """The caller's API tokens. A new one's secret is shown only in the answer that makes it."""

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        token, secret = issue_token(user_of(request), validated(TokenSerializer(data=request.data))["name"])
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)


class TokenDetail(_OwnTokens, generics.DestroyAPIView[Token]):
    """Revokes a token."""

    lookup_url_kwarg = "token_id"
