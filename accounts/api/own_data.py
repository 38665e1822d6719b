"""The caller downloads their data, or deletes their account."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import personal_data
from accounts.account_deletion import close_account
from accounts.api.validation import validated
from accounts.permissions import Action, user_of


class DeletionSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(help_text="The caller's own, to confirm.")
    keep_work = serializers.ChoiceField([True, False], help_text="Whether the segmentations stay, without a name.")


class MyData(APIView):
    read_action = Action.MANAGE_OWN_ACCOUNT

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponseBase:
        """Everything that the site holds of the caller."""
        return personal_data.download(user_of(request))


class MyDeletion(APIView):
    write_action = Action.MANAGE_OWN_ACCOUNT

    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes the caller's account. This cannot be undone."""
        given = validated(DeletionSerializer(data=request.data))
        close_account(user_of(request), typed_name=given["username"], keep_work=given["keep_work"])
        return Response(status=204)
