from typing import ClassVar

from django.db import models
from django.utils import timezone

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from jobs.models import Job
from repository.ids import new_id
from repository.models import Collection


class Run(models.Model):
    LARGE_FIELDS: ClassVar[tuple[str, ...]]
    """Those that a list of runs leaves unread."""

    id = models.UUIDField(primary_key=True, default=new_id)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The arguments of `selected_captures`.
    selection = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def is_changeable_by(self, viewer: Viewer) -> bool:
        return may(viewer, Action.MANAGE_REPOSITORY) or (may(viewer, Action.EXTRACT) and viewer.pk == self.owner_id)
