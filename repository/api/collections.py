from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import generics, serializers

from accounts.permissions import Action, user_of
from repository.api.page_removal import CollectionDeletion
from repository.collections import get_or_add_category, save_collection
from repository.models import Category, Collection, Label
from repository.visibility import visible_collections


class CategorySerializer(serializers.ModelSerializer[Category]):
    class Meta:
        model = Category
        fields = ["slug", "name"]
        read_only_fields = ["slug"]


class LabelSlug(serializers.SlugRelatedField):
    def to_internal_value(self, data: Any) -> Label:
        return super().to_internal_value(serializers.CharField(max_length=50).run_validation(data))


class CollectionSerializer(serializers.ModelSerializer[Collection]):
    labels = LabelSlug(slug_field="slug", queryset=Label.objects.all(), many=True, required=False)
    categories = CategorySerializer(many=True, required=False, help_text="Writing adds those that are missing.")

    class Meta:
        model = Collection
        exclude = ["id", "members", "owner"]
        extra_kwargs = {"name": {"required": False}}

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
        return visible_collections(self.request.user).prefetch_related("labels", "categories")


class Collections(_VisibleCollections, generics.ListCreateAPIView[Collection]):
    """The collections that the caller may see. Admins add one."""

    ordering = ("pk",)


class CollectionDetail(CollectionDeletion, _VisibleCollections, generics.RetrieveUpdateAPIView[Collection]):
    """A collection with its labels, categories and settings. Admins change it."""

    lookup_field = "slug"
