from collections import defaultdict
from dataclasses import asdict
from itertools import chain
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.validation import validated
from accounts.permissions import Action, Viewer, ensure, user_of
from pageseg.errors import InputError
from pageseg.view import View
from repository.api.captures import ViewSerializer
from repository.api.page_removal import DestinationField
from repository.models import Category, Page
from repository.page_deletion import delete_pages
from repository.page_moves import move_pages, set_category
from repository.pages import matching, with_url
from repository.rights import known_pages
from repository.versions import view_by_view
from repository.visibility import find_collection, listed_pages, visible_captures, visible_pages


class PageViewSerializer(ViewSerializer):
    captures = serializers.ListField(child=serializers.UUIDField(), help_text="Its versions, newest first.")


class PageSerializer(serializers.ModelSerializer[Page]):
    collection = serializers.CharField(source="collection.slug")
    category = serializers.CharField(source="category.slug", allow_null=True)
    captures = serializers.ListField(source="capture_ids", child=serializers.UUIDField(), help_text="Newest first.")
    views = PageViewSerializer(many=True, help_text="The same captures by their view. The main view is first.")

    class Meta:
        model = Page
        fields = ["id", "url", "source_id", "title", "collection", "category", "captures", "views"]


class PageChangeSerializer(serializers.Serializer[Any]):
    collection = DestinationField(required=False)
    category = serializers.CharField(required=False, allow_null=True, allow_blank=True, help_text="Null for none.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs:
            raise serializers.ValidationError(_("Give “collection” or “category”. Nothing else of a page changes."))
        return attrs


class _VisiblePages(generics.GenericAPIView[Page]):
    serializer_class = PageSerializer

    def get_queryset(self) -> QuerySet[Page]:
        return visible_pages(self.request.user).prefetch_related("collection", "category")


@extend_schema_view(
    get=extend_schema(
        parameters=[
            OpenApiParameter("collection", description="A collection's slug."),
            OpenApiParameter("category", description="A category's slug."),
            OpenApiParameter("url", description="An address, in any spelling."),
            OpenApiParameter("q", description="Words of the title or address."),
        ]
    )
)
class Pages(_VisiblePages, generics.ListAPIView[Page]):
    """The pages that the caller may see, newest first."""

    def filter_queryset(self, queryset: Any) -> QuerySet[Page, Any]:
        given = self.request.query_params
        if slug := given.get("collection"):
            collection = find_collection(self.request.user, slug)
            queryset = queryset.filter(collection=collection) if collection else queryset.none()
        else:
            queryset = listed_pages(self.request.user).prefetch_related("collection", "category")
        if slug := given.get("category"):
            queryset = queryset.filter(category__in=list(Category.objects.filter(slug=slug)))
        if url := given.get("url"):
            try:
                queryset = with_url(queryset, url)
            except InputError as error:
                raise serializers.ValidationError({"url": str(error)}) from error
        return matching(queryset, given.get("q", ""))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return _with_capture_ids(self.request.user, super().paginate_queryset(queryset) or [])


class PageDetail(_VisiblePages, generics.RetrieveAPIView[Page]):
    """A page with its captures."""

    lookup_url_kwarg = "page_id"
    write_action = Action.CAPTURE

    @extend_schema(request=PageChangeSerializer)
    def patch(self, request: Request, page_id: UUID) -> Response:
        """Moves the page with all work on it. An admin also sets its category."""
        actor, page = user_of(request), self.get_object()
        given = validated(PageChangeSerializer(data=request.data, context={"request": request}))
        with transaction.atomic():
            if "collection" in given:
                move_pages(actor, Page.objects.filter(pk=page.pk), given["collection"])
            if "category" in given:
                ensure(actor, Action.MANAGE_REPOSITORY)
                set_category(actor, page.pk, given["category"] or "")
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, page_id: UUID) -> Response:
        """Deletes the page with all work on it, for good. It can be added again."""
        page = get_object_or_404(known_pages(request.user), pk=page_id)
        delete_pages(user_of(request), Page.objects.filter(pk=page.pk))
        return Response(status=204)

    def get_object(self) -> Page:
        return _with_capture_ids(self.request.user, [super().get_object()])[0]


def _with_capture_ids(viewer: Viewer, pages: list[Page]) -> list[Page]:
    ids: dict[UUID, dict[View, list[UUID]]] = defaultdict(lambda: defaultdict(list))
    for capture in view_by_view(visible_captures(viewer).filter(page__in=pages)).only("page_id", "device", "dark"):
        ids[capture.page_id][capture.view].append(capture.pk)
    for page in pages:
        views = ids[page.pk]
        page.capture_ids = sorted(chain(*views.values()), reverse=True)  # type: ignore[attr-defined]
        page.views = [{**asdict(view), "captures": own} for view, own in views.items()]  # type: ignore[attr-defined]
    return pages
