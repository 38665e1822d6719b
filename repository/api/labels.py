from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers

from accounts.permissions import Action, Viewer, user_of
from repository.labels import default_labels, offered_labels, save_label, spare_colour
from repository.models import Collection, Label
from repository.models.collections import OWN_PLACE
from repository.visibility import collection_or_404, find_collection, visible_collections, visible_labels


class CollectionSlugs(serializers.ListField):
    """Reads only the collections that the caller sees."""

    child = serializers.SlugField(max_length=50)

    def get_attribute(self, instance: Label) -> list[str]:
        seen = getattr(instance, "seen_in", None)
        if seen is None:
            seen = _shared(self.context["request"].user).filter(labels=instance)
        return [collection.slug for collection in seen]


class LabelSerializer(serializers.ModelSerializer[Label]):
    name = serializers.CharField(
        max_length=100, required=False, help_text="Read in the language of Accept-Language, written in English."
    )
    description = serializers.CharField(max_length=500, required=False, allow_blank=True)
    collections = CollectionSlugs(
        required=False,
        max_length=1000,
        help_text="The collections that offer it. A label that was made without this joins `default` when an upload "
        "there uses it, unless another collection has taken it by then.",
    )

    class Meta:
        model = Label
        exclude = ["id", "is_unplaced"]
        extra_kwargs = {"name_en": {"required": False}, "colour": {"required": False}}

    def validate_slug(self, slug: str) -> str:
        if isinstance(self.instance, Label) and slug != self.instance.slug:
            raise serializers.ValidationError(_("Blocks name a label by its slug. Retire it and add another instead."))
        return slug

    def validate_collections(self, slugs: list[str]) -> list[Collection]:
        found = _shared(self.context["request"].user).in_bulk(slugs, field_name="slug")
        if unknown := next((slug for slug in slugs if slug not in found), None):
            raise serializers.ValidationError(_("There is no collection %(slug)s. Check its slug.") % {"slug": unknown})
        return list(found.values())

    def create(self, validated_data: dict[str, Any]) -> Label:
        return self.update(Label(name_en=validated_data["slug"], colour=spare_colour()), validated_data)

    def update(self, instance: Label, validated_data: dict[str, Any]) -> Label:
        collections = validated_data.pop("collections", None)
        for field, value in validated_data.items():
            setattr(instance, f"{field}_en" if field in ("name", "description") else field, value)
        save_label(user_of(self.context["request"]), instance, collections)
        return instance


def _shared(viewer: Viewer) -> QuerySet[Collection]:
    return visible_collections(viewer).filter(owner=None)


@extend_schema_view(
    get=extend_schema(parameters=[OpenApiParameter("collection", description="Only the labels that it offers.")])
)
class Labels(generics.ListCreateAPIView[Label]):
    """The site's labels. Admins add one."""

    serializer_class = LabelSerializer
    write_action = Action.MANAGE_REPOSITORY
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[Label]:
        return self._labels().prefetch_related(Prefetch("collections", _shared(self.request.user), "seen_in"))

    def _labels(self) -> QuerySet[Label]:
        viewer, slug = self.request.user, self.request.query_params.get("collection")
        if slug == OWN_PLACE and viewer.is_authenticated and not find_collection(viewer, slug):
            return default_labels()
        return offered_labels(collection_or_404(viewer, slug)) if slug else visible_labels(viewer)


class LabelDetail(generics.RetrieveUpdateDestroyAPIView[Label]):
    """A label, which admins change. DELETE retires it: stored blocks keep it."""

    serializer_class = LabelSerializer
    write_action = Action.MANAGE_REPOSITORY
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Label]:
        return visible_labels(self.request.user)

    def perform_destroy(self, instance: Label) -> None:
        instance.retired = True
        save_label(user_of(self.request), instance)
