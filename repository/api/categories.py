from typing import Any

from django.db.models import QuerySet
from rest_framework import generics, serializers

from accounts.permissions import Action, user_of
from repository.collections import add_category, remove_category, rename_category
from repository.models import Category, Collection
from repository.visibility import collection_or_404


class CategorySerializer(serializers.ModelSerializer[Category]):
    class Meta:
        model = Category
        fields = ["slug", "name"]
        read_only_fields = ["slug"]


class _OfCollection(generics.GenericAPIView[Category]):
    serializer_class = CategorySerializer
    queryset = Category.objects.none()
    write_action = Action.MANAGE_REPOSITORY

    def get_queryset(self) -> QuerySet[Category]:
        return self._collection().categories.all()

    def _collection(self) -> Collection:
        return collection_or_404(self.request.user, self.kwargs["slug"])


class Categories(_OfCollection, generics.ListCreateAPIView[Category]):
    """A collection's categories. Admins add one."""

    ordering = ("pk",)

    def perform_create(self, serializer: serializers.BaseSerializer[Any]) -> None:
        serializer.instance = add_category(user_of(self.request), self._collection(), serializer.validated_data["name"])


class CategoryDetail(_OfCollection, generics.RetrieveUpdateDestroyAPIView[Category]):
    """A category. Admins rename it, which keeps its slug, or remove it, which keeps its pages."""

    lookup_field, lookup_url_kwarg = "slug", "category"

    def perform_update(self, serializer: serializers.BaseSerializer[Any]) -> None:
        assert serializer.instance is not None
        rename_category(user_of(self.request), serializer.instance, serializer.validated_data.get("name", ""))

    def perform_destroy(self, instance: Category) -> None:
        remove_category(user_of(self.request), instance)
