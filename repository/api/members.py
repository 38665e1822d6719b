from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.models import User
from accounts.permissions import Action, user_of
from accounts.users import accounts
from repository.members import add_member, person_named, remove_member
from repository.visibility import collection_or_404


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=254, help_text="When adding, it may also be their mail address.")


class Members(generics.ListAPIView[User]):
    """A collection's members, for admins."""

    serializer_class = MemberSerializer
    queryset = User.objects.none()
    read_action = write_action = Action.MANAGE_REPOSITORY
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[User]:
        return collection_or_404(self.request.user, self.kwargs["slug"]).members.all()

    @extend_schema(responses={200: MemberSerializer, 201: MemberSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Adds a member. 200 if they are one already."""
        collection = collection_or_404(request.user, slug)
        person = person_named(validated(MemberSerializer(data=request.data))["username"])
        is_new = add_member(user_of(request), collection, person)
        return Response(MemberSerializer(person).data, status=201 if is_new else 200)


class MemberDetail(APIView):
    write_action = Action.MANAGE_REPOSITORY

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        """Removes a member, also from the collection's campaigns. Their work stays."""
        collection, person = collection_or_404(request.user, slug), get_object_or_404(accounts(), username=username)
        if not remove_member(user_of(request), collection, person):
            raise NotFound(_("%(name)s is not a member.") % {"name": person})
        return Response(status=204)
