from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from jobs import recovery
from jobs.failures import open_failures
from jobs.models import Job
from repository.api.stored_message_field import StoredMessageField
from repository.models import Capture
from repository.visible_jobs import pages_of, visible_jobs


class JobPageSerializer(serializers.Serializer[Capture]):
    id = serializers.UUIDField(source="page.id")
    url = serializers.CharField(source="page.url")
    title = serializers.CharField(source="page.title")
    capture = serializers.UUIDField(source="id")


class JobSerializer(serializers.ModelSerializer[Job]):
    message = StoredMessageField(required=False, allow_blank=True)
    error = StoredMessageField(required=False, allow_blank=True)
    page = serializers.SerializerMethodField(help_text="Where it works on one page.")

    class Meta:
        model = Job
        fields = [
            "id",
            "kind",
            "state",
            "done",
            "total",
            "message",
            "error",
            "result",
            "page",
            "dismissed",
            "failures",
            "retry_at",
        ]

    @extend_schema_field(JobPageSerializer(allow_null=True))
    def get_page(self, job: Job) -> dict[str, Any] | None:
        # A view that has just started the job answers its owner.
        viewer = self.context["request"].user if self.context else job.owner or AnonymousUser()
        capture = pages_of(viewer, [job])[0]
        return JobPageSerializer(capture).data if capture else None


class JobCountSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()


class _OneJob(generics.GenericAPIView[Job]):
    serializer_class = JobSerializer
    lookup_url_kwarg = "job_id"

    def get_queryset(self) -> QuerySet[Job]:
        return visible_jobs(self.request.user)


class JobDetail(_OneJob, generics.RetrieveAPIView[Job]):
    """The progress of work that the caller started."""

    read_action = Action.MANAGE_OWN_ACCOUNT


class JobRetry(_OneJob):
    write_action = Action.MANAGE_OWN_ACCOUNT

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Queues a failed job again. One that has not failed gives 400."""
        recovery.retry(user_of(request), self.get_object())
        return Response(self.get_serializer(self.get_object()).data, status=202)


class JobDismissal(_OneJob):
    @extend_schema(request=None)
    def post(self, request: Request, **_: Any) -> Response:
        """Takes a failed job off the list of failures. It can still be retried."""
        recovery.dismiss(user_of(request), self.get_object())
        return Response(self.get_serializer(self.get_object()).data)


class FailedJobs(generics.ListAPIView[Job]):
    """The failed jobs that no later try has settled, and that nobody has dismissed."""

    serializer_class = JobSerializer
    queryset = open_failures()
    read_action = Action.OPERATE


class FailedJobsRetry(APIView):
    @extend_schema(request=None, responses={202: JobCountSerializer})
    def post(self, request: Request) -> Response:
        """Queues all of them again. With none, it gives 400."""
        return Response({"count": recovery.retry(user_of(request))}, status=202)


class FailedJobsDismissal(APIView):
    @extend_schema(request=None, responses=JobCountSerializer)
    def post(self, request: Request) -> Response:
        """Dismisses all of them. With none, it gives 400."""
        return Response({"count": recovery.dismiss(user_of(request))})
