from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from repository.api.categories import CategorySerializer
from repository.api.page_removal import CollectionDeletion
from repository.collections import get_or_add_category, save_collection
from repository.labels import default_labels
from repository.models import Collection, Label
from repository.models.collections import OWN_PLACE
from repository.rights import collections_to_add_to, collections_to_segment_in, may_add, may_segment
from repository.visibility import count_pages, listed_collections, visible_collections


class LabelSlug(serializers.SlugRelatedField):
    def to_internal_value(self, data: Any) -> Label:
        return super().to_internal_value(serializers.CharField(max_length=50).run_validation(data))


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    labels = LabelSlug(slug_field="slug", queryset=Label.objects.all(), many=True, required=False)
    categories = CategorySerializer(many=True, required=False, help_text="Writing adds those that are missing.")
    may_add = serializers.SerializerMethodField(help_text="Whether the caller may add pages.")
    may_segment = serializers.SerializerMethodField(help_text="Whether the caller may segment its pages.")
    is_own = serializers.SerializerMethodField(help_text="Whether it is the caller's private place.")

    class Meta:
        model = Collection
        exclude = ["id", "members", "owner"]
        extra_kwargs = {"name": {"required": False}}

    def get_may_add(self, collection: Collection) -> bool:
        known = getattr(collection, "caller_may_add", None)
        return may_add(self.context["request"].user, collection) if known is None else known

    def get_may_segment(self, collection: Collection) -> bool:
        known = getattr(collection, "caller_may_segment", None)
        return may_segment(self.context["request"].user, collection) if known is None else known

    def get_is_own(self, collection: Collection) -> bool:
        return collection.owner_id is not None and collection.owner_id == self.context["request"].user.pk

    def to_representation(self, instance: Collection) -> dict[str, Any]:
        seen = count_pages(self.context["request"].user, instance)
        return {**super().to_representation(instance), "name": str(instance), "page_count": seen}

    def validate_slug(self, slug: str) -> str:
        if isinstance(self.instance, Collection) and slug != self.instance.slug:
            raise serializers.ValidationError(_("Addresses hold a collection's slug. Change its name instead."))
        return slug

    def create(self, validated_data: dict[str, Any]) -> Collection:
        return self.update(Collection(name=validated_data["slug"]), validated_data)

    @transaction.atomic
    def update(self, instance: Collection, validated_data: dict[str, Any]) -> Collection:
        actor = user_of(self.context["request"])
        labels, categories = validated_data.pop("labels", None), validated_data.pop("categories", [])
        for field, value in validated_data.items():
            setattr(instance, field, value)
        save_collection(actor, instance, labels)
        for category in categories:
            get_or_add_category(instance, category.get("name", ""), actor)
        return instance


class _VisibleCollections(generics.GenericAPIView[Collection]):
    serializer_class = CollectionSerializer
    write_action = Action.MANAGE_REPOSITORY

    def get_queryset(self) -> QuerySet[Collection]:
        return visible_collections(self.request.user)


class Collections(_VisibleCollections, generics.ListCreateAPIView[Collection]):
    """The collections that the caller may see, without other people's private places. Admins add one."""

    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[Collection]:
        viewer = self.request.user
        listed = listed_collections(viewer).select_related("owner").prefetch_related("labels", "categories")
        return listed.annotate(
            caller_may_add=Exists(collections_to_add_to(viewer).filter(pk=OuterRef("pk"))),
            caller_may_segment=Exists(collections_to_segment_in(viewer).filter(pk=OuterRef("pk"))),
        )


class OwnPlace(APIView):
    read_action = Action.CAPTURE

    @extend_schema(operation_id="collections_own_retrieve", responses=CollectionSerializer)
    def get(self, request: Request) -> Response:
        """The caller's private place. Until its first page makes it, its slug is `~me`."""
        user, context = user_of(request), {"request": request}
        if place := Collection.objects.filter(owner=user).first():
            return Response(CollectionSerializer(place, context=context).data)
        foreseen = CollectionSerializer(Collection(slug=OWN_PLACE, owner=user, public=False), context=context)
        # A collection that is not stored has no relations to read.
        for name in ("labels", "categories", "may_add", "may_segment"):
            del foreseen.fields[name]
        labels = [label.slug for label in default_labels()]
        return Response({**foreseen.data, "labels": labels, "categories": [], "may_add": True, "may_segment": True})


class CollectionDetail(CollectionDeletion, _VisibleCollections, generics.RetrieveUpdateAPIView[Collection]):
    """A collection with its labels, categories and settings. Admins change it."""

    lookup_field = "slug"
