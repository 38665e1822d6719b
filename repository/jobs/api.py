from django.db.models import QuerySet
from rest_framework import generics, serializers

from accounts.permissions import Action
from repository.jobs.models import Job
from repository.jobs.service import visible_jobs


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "state", "done", "total", "message", "error", "result"]


class JobDetail(generics.RetrieveAPIView[Job]):
    """The progress of work that the caller started."""

    serializer_class = JobSerializer
    read_action = Action.MANAGE_OWN_ACCOUNT
    lookup_url_kwarg = "job_id"

    def get_queryset(self) -> QuerySet[Job]:
        return visible_jobs(self.request.user)
