"""The caller's watches, with their pages, checks and notices."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from repository.visibility import capture_or_404, collection_or_404
from watches import watch_lifecycle
from watches.api import serializers
from watches.api.serializers import WatchFeedSerializer, WatchSerializer
from watches.models import Check, Notice, Watch, WatchedPage
from watches.visibility import visible_checks, visible_notices, visible_watched_pages, visible_watches, watch_or_404
from watches.watchers import feed_path, replace_feed_secret


@method_decorator(never_cache, name="dispatch")
class _Own(APIView):
    read_action = write_action = Action.CAPTURE

    def watch(self) -> Watch:
        return watch_or_404(self.request.user, self.kwargs["watch_id"])

    @property
    def origin(self) -> str:
        return self.request.build_absolute_uri("/")


class Watches(_Own, generics.ListAPIView[Watch]):
    """The caller's watches."""

    serializer_class = WatchSerializer

    def get_queryset(self) -> QuerySet[Watch]:
        return visible_watches(self.request.user)

    @extend_schema(request=serializers.NewWatchSerializer, responses={200: WatchSerializer, 201: WatchSerializer})
    def post(self, request: Request) -> Response:
        """Starts a watch. 200 if the caller has this one already, which then stays as it is."""
        user, asked = user_of(request), validated(serializers.NewWatchSerializer(data=request.data))
        if "capture" in asked:
            capture = capture_or_404(user, asked.pop("capture"))
            watch, is_new = watch_lifecycle.watch_page(user, capture, origin=self.origin, **asked)
        else:
            collection = collection_or_404(user, asked.pop("collection"))
            watch, is_new = watch_lifecycle.watch_collection(user, collection, origin=self.origin, **asked)
        return Response(WatchSerializer(watch).data, status=201 if is_new else 200)


class WatchDetail(_Own):
    @extend_schema(responses=WatchSerializer)
    def get(self, request: Request, watch_id: UUID) -> Response:
        """One of the caller's watches."""
        return Response(WatchSerializer(self.watch()).data)

    @extend_schema(request=serializers.WatchChangeSerializer, responses=WatchSerializer)
    def patch(self, request: Request, watch_id: UUID) -> Response:
        """Changes what it names. Another interval starts a new round of checks."""
        watch, asked = self.watch(), validated(serializers.WatchChangeSerializer(data=request.data, partial=True))
        paused = asked.pop("paused", None)
        with transaction.atomic():
            watch_lifecycle.hold_pages(watch)
            watch = watch_lifecycle.change_watch(watch, origin=self.origin, **asked)
            if paused is not None:
                watch = watch_lifecycle.pause_watch(watch) if paused else watch_lifecycle.resume_watch(watch)
        return Response(WatchSerializer(watch).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, watch_id: UUID) -> Response:
        """Ends it, with its log and its notices. The versions that it kept stay."""
        watch_lifecycle.end_watch(self.watch())
        return Response(status=204)


class WatchedPages(_Own, generics.ListAPIView[WatchedPage]):
    """A watch's pages, each with its next check."""

    serializer_class = serializers.WatchedPageSerializer
    queryset = WatchedPage.objects.none()

    def get_queryset(self) -> QuerySet[WatchedPage]:
        return visible_watched_pages(self.request.user).filter(watch=self.watch()).select_related("page")


@extend_schema_view(get=extend_schema(parameters=[serializers.PageFilterSerializer]))
class Checks(_Own, generics.ListAPIView[Check]):
    """A watch's log, newest first."""

    serializer_class = serializers.CheckSerializer
    queryset = Check.objects.none()

    def get_queryset(self) -> QuerySet[Check]:
        checks = visible_checks(self.request.user).filter(watched__watch=self.watch()).select_related("watched")
        page = validated(serializers.PageFilterSerializer(data=self.request.query_params)).get("page")
        return checks.filter(watched__page=page) if page else checks

    @extend_schema(request=None, responses={202: WatchSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Checks all its pages now."""
        return Response(WatchSerializer(watch_lifecycle.check_now(self.watch())).data, status=202)


@extend_schema_view(get=extend_schema(parameters=[serializers.NoticeFilterSerializer]))
class Notices(_Own, generics.ListAPIView[Notice]):
    """What the caller's watches have told, newest first."""

    serializer_class = serializers.NoticeSerializer
    queryset = Notice.objects.none()

    def get_queryset(self) -> QuerySet[Notice]:
        filters = validated(serializers.NoticeFilterSerializer(data=self.request.query_params))
        return visible_notices(self.request.user).filter(**filters).select_related("page")


class Feed(_Own):
    @extend_schema(responses=WatchFeedSerializer)
    def get(self, request: Request) -> Response:
        """The secret address of the caller's Atom feed."""
        return Response({"url": request.build_absolute_uri(feed_path(user_of(request)))})

    @extend_schema(request=None, responses=WatchFeedSerializer)
    def post(self, request: Request) -> Response:
        """Gives the feed a new address. The old one stops working."""
        replace_feed_secret(user_of(request))
        return self.get(request)
