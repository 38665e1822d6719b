"""Adding a site to a collection."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from pageseg.crawler.leads import State
from pageseg.crawler.plan import Plan
from repository.api.known_fields import KnownFieldsSerializer
from repository.api.stored_message_field import StoredMessageField
from repository.capturing.api import NewCaptureSerializer
from repository.crawls import crawl_lifecycle
from repository.crawls.limits import MOST_DEPTH, USUAL_PAGES
from repository.crawls.report import NotAdded, Report, report_of
from repository.crawls.visibility import crawl_or_404, listed_crawls, visible_leads
from repository.models import Crawl, CrawlLead, CrawlStatus
from repository.models.collections import OWN_PLACE

_OUTCOMES = [
    str(outcome) for outcome in (*State, *NotAdded) if outcome not in (State.PROBE, State.FILE, State.LOST_FILE)
]
_PATTERNS = "Parts of an address. `*` stands for any text, and a last `$` for the end."


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]})
class Texts(serializers.ListField):
    child = serializers.CharField()

    def to_internal_value(self, data: Any) -> list[str]:
        return super().to_internal_value([data] if isinstance(data, str) else data)


class NewCrawlSerializer(NewCaptureSerializer):
    url = file = None  # type: ignore[assignment]
    urls = Texts(help_text="Addresses of pages, sitemaps, feeds or lists.")
    collection = serializers.CharField(
        help_text=f"A collection's slug, or `{OWN_PLACE}` for the caller's private place."
    )
    max_pages = serializers.IntegerField(min_value=1, default=USUAL_PAGES)
    max_depth = serializers.IntegerField(
        min_value=0, max_value=MOST_DEPTH, allow_null=True, default=None, help_text="Links from a start. Null is any."
    )
    include = Texts(default=list, help_text=_PATTERNS)
    exclude = Texts(default=list, help_text=_PATTERNS)


class CrawlResumptionSerializer(KnownFieldsSerializer):
    max_pages = serializers.IntegerField(min_value=1, required=False, help_text="A new limit for the whole crawl.")


class CrawlSkipSerializer(serializers.Serializer[Any]):
    outcome = serializers.CharField()
    reason = serializers.CharField()
    count = serializers.IntegerField()


class CrawlSerializer(serializers.Serializer[Report]):
    id = serializers.UUIDField(source="crawl.pk")
    owner = serializers.CharField(source="crawl.owner.name")
    collection = serializers.CharField(source="crawl.collection.slug")
    category = serializers.CharField(source="crawl.category.slug", allow_null=True)
    urls = serializers.ListField(source="crawl.starts", child=serializers.CharField())
    max_pages = serializers.IntegerField(source="crawl.max_pages")
    max_depth = serializers.IntegerField(source="crawl.max_depth", allow_null=True)
    include = serializers.ListField(source="crawl.include", child=serializers.CharField())
    exclude = serializers.ListField(source="crawl.exclude", child=serializers.CharField())
    status = serializers.CharField(source="crawl.status", help_text=f"One of: {', '.join(CrawlStatus.values)}.")
    reason = StoredMessageField(source="crawl.reason", allow_blank=True, help_text="Why it is halted, and what to do.")
    added = serializers.IntegerField(help_text="The pages that it has added.")
    waiting = serializers.IntegerField(help_text="The addresses that it has not visited.")
    skipped = CrawlSkipSerializer(many=True)
    paused_until = serializers.DateTimeField(allow_null=True, help_text="Set while it waits for the site.")
    created_at = serializers.DateTimeField(source="crawl.created_at")
    ended_at = serializers.DateTimeField(source="crawl.ended_at", allow_null=True)

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(report_of(instance))


class CrawlAddressSerializer(serializers.ModelSerializer[CrawlLead]):
    detail = StoredMessageField(allow_blank=True)

    class Meta:
        model = CrawlLead
        fields = ["url", "outcome", "detail", "depth", "page"]


class _OutcomeSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField(_OUTCOMES, required=False)


class _CrawlView(APIView):
    read_action = write_action = Action.CAPTURE


def _answer(crawl: Any, code: int = status.HTTP_200_OK) -> Response:
    return Response(CrawlSerializer(crawl).data, code)


class Crawls(_CrawlView, generics.ListAPIView[Any]):
    serializer_class = CrawlSerializer
    queryset = Crawl.objects.none()

    def get_queryset(self) -> QuerySet[Crawl]:
        return listed_crawls(user_of(self.request), everybodys=self.request.query_params.get("all") == "true")

    @extend_schema(parameters=[OpenApiParameter("all", bool, description="For an admin: everybody's.")])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The caller's crawls, newest first."""
        return super().get(request, *args, **kwargs)

    @extend_schema(request=NewCrawlSerializer, responses={202: CrawlSerializer})
    def post(self, request: Request) -> Response:
        """Adds a site in the background. Read the crawl until its status is no longer `running`.

        Asking again for one that is running gives the same crawl.
        """
        asked = NewCrawlSerializer(data=request.data)
        given = validated(asked)
        urls, include, exclude = (tuple(given[name]) for name in ("urls", "include", "exclude"))
        plan = Plan(urls, given["max_pages"], given["max_depth"], include, exclude)
        return _answer(crawl_lifecycle.start_crawl(asked.order(request), plan), status.HTTP_202_ACCEPTED)


class CrawlDetail(_CrawlView):
    @extend_schema(responses=CrawlSerializer)
    def get(self, request: Request, crawl_id: UUID) -> Response:
        """How far a crawl is, and what it skipped and why."""
        return _answer(crawl_or_404(user_of(request), crawl_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, crawl_id: UUID) -> Response:
        """Ends the crawl and forgets it. Its pages stay."""
        crawl_lifecycle.delete_crawl(user_of(request), crawl_or_404(user_of(request), crawl_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Addresses(_CrawlView, generics.ListAPIView[CrawlLead]):
    serializer_class = CrawlAddressSerializer
    queryset = CrawlLead.objects.none()
    ordering = ("pk",)

    def get_queryset(self) -> QuerySet[CrawlLead]:
        user = user_of(self.request)
        leads = visible_leads(user, crawl_or_404(user, self.kwargs["crawl_id"]))
        return leads.filter(**validated(_OutcomeSerializer(data=self.request.query_params)))

    @extend_schema(parameters=[OpenApiParameter("outcome", enum=_OUTCOMES, description="`page` is what was added.")])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The addresses that a crawl has met, in that order, and what became of each."""
        return super().get(request, *args, **kwargs)


class Stop(_CrawlView):
    @extend_schema(request=None, responses=CrawlSerializer)
    def post(self, request: Request, crawl_id: UUID) -> Response:
        """Stops a running crawl. Any other stays as it is."""
        return _answer(crawl_lifecycle.stop_crawl(user_of(request), crawl_or_404(user_of(request), crawl_id)))


class Resume(_CrawlView):
    @extend_schema(request=CrawlResumptionSerializer, responses={202: CrawlSerializer})
    def post(self, request: Request, crawl_id: UUID) -> Response:
        """Lets a crawl go on, and asks again for what gave no usable answer."""
        found = crawl_or_404(user_of(request), crawl_id)
        max_pages = validated(CrawlResumptionSerializer(data=request.data)).get("max_pages")
        return _answer(crawl_lifecycle.resume_crawl(user_of(request), found, max_pages), status.HTTP_202_ACCEPTED)
