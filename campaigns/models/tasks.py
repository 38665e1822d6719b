from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.models.campaigns import Campaign
from repository.models import Capture, Page


class Stage(models.TextChoices):
    OPEN = "open", _("Open")
    AGREED = "agreed", _("Agreed")
    DISPUTED = "disputed", _("Disputed")
    APPROVED = "approved", _("Approved")
    GOLD = "gold", _("Gold")
    BROKEN = "broken", _("Reported as broken")
    LEFT_OUT = "left-out", _("Left out")


HIDDEN_STAGES = (Stage.OPEN, Stage.DISPUTED, Stage.BROKEN, Stage.GOLD)
"""In any other, visitors see the page's blocks."""


class Lane(models.IntegerChoices):
    NONE = 0
    FAST = 1
    """It needs somebody again. These go first, so that started pages finish."""
    MAIN = 2


class Task(models.Model):
    """A page in a campaign. Its stage, counts and lane are derived by `campaigns.task_stage`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tasks", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    # `page_changes.on_captures_erasing` moves the task to another capture of the page.
    capture = models.ForeignKey(Capture, models.DO_NOTHING, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    # It was gold until the reviewer who approved it was suspended, and is gold again once it has a reference.
    was_gold = models.BooleanField(default=False, db_default=False)
    done = models.PositiveIntegerField(default=0)
    reports = models.PositiveIntegerField(default=0)
    # How many more people it may be handed to now. With none, it is in no lane.
    vacancies = models.PositiveSmallIntegerField()
    lane = models.PositiveSmallIntegerField(choices=Lane, default=Lane.MAIN)
    agreement = models.FloatField(null=True)
    worked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "campaign"], name="one_task_of_a_page")]
        indexes = [
            models.Index(fields=["campaign", "lane", "id"], name="task_by_lane"),
            models.Index(fields=["campaign", "stage", "id"], name="task_by_stage"),
        ]

    def __str__(self) -> str:
        return str(self.page)

    def get_absolute_url(self) -> str:
        return reverse("campaign-review", args=[self.campaign_id, self.capture_id])

    @property
    def hides_blocks(self) -> bool:
        """From visitors, and so from everybody who cares to log out."""
        return self.campaign.is_running and self.stage in HIDDEN_STAGES


class Purpose(models.TextChoices):
    WORK = "work", _("Work")
    TRAINING = "training", _("Training")
    CHECK = "check", _("Check")


class Outcome(models.TextChoices):
    LEASED = "leased"
    EXPIRED = "expired"
    SENT = "sent"
    WITHDRAWN = "withdrawn"
    SKIPPED = "skipped"
    REPORTED = "reported"
    SET_ASIDE = "set-aside"
    """All that they sent came too late to be blind."""


class Report(models.IntegerChoices):
    NONE = 0
    OPEN = 1
    ANSWERED = 2


class Sight(models.IntegerChoices):
    """What a person who has sent a page knows of the others' blocks on it. It only grows."""

    BLIND = 0
    COULD_SEE = 1
    LOOKED = 2


class Turn(models.Model):
    """What became of one person and one task, whether or not the queue brought them together."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="turns", db_index=False)
    task = models.ForeignKey(Task, models.CASCADE, related_name="turns", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    outcome = models.CharField(max_length=10, choices=Outcome)
    leased_at = models.DateTimeField(null=True)
    # Set only while it is leased.
    expires_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    seconds = models.FloatField(null=True)
    # The id of their latest segmentation, which stays when that is withdrawn.
    vote = models.UUIDField(null=True)
    uploads = models.PositiveIntegerField(default=0)
    # Their block F1 against the page's reference or, with none, its weighted consensus.
    f1 = models.FloatField(null=True)
    sight = models.PositiveSmallIntegerField(choices=Sight, default=Sight.BLIND, db_default=Sight.BLIND)
    # Apart from the outcome, because a training page that they reported comes back to them.
    report = models.PositiveSmallIntegerField(choices=Report, default=Report.NONE, db_default=Report.NONE)
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "user"], name="one_turn")]
        indexes = [
            models.Index(fields=["user", "campaign", "outcome", "purpose"], name="turn_by_person"),
            models.Index(fields=["campaign", "outcome"], name="turn_by_outcome"),
            models.Index(fields=["expires_at"], condition=Q(expires_at__isnull=False), name="leases"),
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.outcome}"

    @property
    def feedback_url(self) -> str:
        return reverse("campaign-feedback", args=[self.campaign_id, self.task.capture_id])
