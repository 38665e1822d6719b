from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from evaluation import release_archive, releases
from evaluation.api.runs import ProgressSerializer
from evaluation.editions import renew_for_reader
from evaluation.models import Release, SplitBy
from evaluation.release_notices import notices_of
from evaluation.visibility import frozen_release_or_404, visible_release_pages, visible_releases
from pageseg.splits import DEFAULT_TEST_PERCENT
from repository.api.idempotency import IDEMPOTENCY_KEY, once_for_key
from repository.visibility import collection_or_404


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    collection = serializers.CharField(source="collection.slug")
    checksum = serializers.CharField(help_text="The SHA-256 of its SHA256SUMS. Empty until it is frozen.")
    job = ProgressSerializer(allow_null=True)
    pending = serializers.BooleanField(source="is_pending", help_text="Its pages have changed, and an edition is due.")
    earlier_editions = serializers.ListField(
        child=serializers.DictField(),
        help_text="The oldest first: `edition`, `created_at`, `checksum`, `splits` and `truth_sources`.",
    )
    assisted_by = serializers.DictField(
        child=serializers.IntegerField(), help_text="The pages whose truth began from each segmenter's blocks."
    )
    notices = serializers.SerializerMethodField(help_text="What to know of its splits, such as that one is empty.")

    class Meta:
        model = Release
        fields = [
            *("collection", "name", "description", "granularity", "nested_blocks", "test_percent", "created_at"),
            *("job", "checksum", "splits", "truth_sources", "edition", "pending", "earlier_editions"),
            *("split_by", "assisted_by", "notices"),
        ]

    def get_notices(self, release: Release) -> list[str]:
        return notices_of(release)


class CreditedReleaseSerializer(ReleaseSerializer):
    credits = serializers.SerializerMethodField()

    class Meta(ReleaseSerializer.Meta):
        fields = [*ReleaseSerializer.Meta.fields, "credits"]

    def get_credits(self, release: Release) -> list[dict[str, Any]]:
        return release_archive.credits_of(release)


class NewRelease(serializers.Serializer[Any]):
    name = serializers.CharField()
    description = serializers.CharField(max_length=5000, default="", allow_blank=True)
    test_percent = serializers.IntegerField(min_value=0, max_value=100, default=DEFAULT_TEST_PERCENT)
    split_by = serializers.ChoiceField(SplitBy.choices, default=SplitBy.SITE.value)
    granularity = serializers.IntegerField(min_value=0, max_value=10, required=False, allow_null=True)


class Releases(generics.ListAPIView[Release]):
    """A collection's frozen sets of ground truth."""

    serializer_class = ReleaseSerializer
    queryset = Release.objects.none()
    write_action = Action.EVALUATE

    def get_queryset(self) -> QuerySet[Release]:
        user = self.request.user
        found = visible_releases(user).filter(collection=collection_or_404(user, self.kwargs["slug"]))
        renew_for_reader(found.exclude(changed_at=None))
        return found

    @extend_schema(request=NewRelease, parameters=[IDEMPOTENCY_KEY], responses={202: ReleaseSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queues the freezing of today's ground truth."""
        collection, asked = collection_or_404(request.user, slug), validated(NewRelease(data=request.data))
        start = partial(releases.start_release, user_of(request), collection, **asked)
        release = once_for_key(request, releases.FREEZE_RELEASE, visible_releases(request.user), start)
        return Response(ReleaseSerializer(release).data, status=202)


class ReleaseDetail(APIView):
    """A release, with its checksum."""

    @extend_schema(responses=CreditedReleaseSerializer)
    def get(self, request: Request, slug: str, name: str) -> Response:
        release = get_object_or_404(visible_releases(request.user), collection__slug=slug, name=name)
        renew_for_reader([release])
        return Response(CreditedReleaseSerializer(release).data)


class ReleaseDownload(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, name: str) -> StreamingHttpResponse:
        """A Webis folder for each page, under `train/` and `test/`."""
        release = frozen_release_or_404(request.user, slug, name)
        chunks = release_archive.archive(release, visible_release_pages(request.user, release))
        disposition = content_disposition_header(True, f"{release.file_stem}.zip")
        headers = {"Content-Disposition": disposition, "Cache-Control": "private, no-cache"}
        return StreamingHttpResponse(chunks, content_type="application/zip", headers=headers)
