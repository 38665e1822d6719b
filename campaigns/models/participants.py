from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.models.campaigns import Campaign

LONGEST_ID = 255


class Service(models.TextChoices):
    PROLIFIC = "prolific", "Prolific"
    MTURK = "mturk", "Mechanical Turk"
    OTHER = "other", _("Other")


class Ending(models.TextChoices):
    """Why a participant was given the code."""

    COMPLETE = "complete", _("Sent every page")
    RAN_OUT = "ran-out", _("No page was left")
    CLOSED = "closed", _("The campaign closed")


class Participant(models.Model):
    """A paid member. Only this row ties their account to the service's ids, which are personal data."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="participants", db_index=False)
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    service = models.CharField(max_length=10, choices=Service)
    service_id = models.CharField(max_length=LONGEST_ID)
    # On Mechanical Turk, the HIT and the assignment.
    study_id = models.CharField(max_length=LONGEST_ID, blank=True)
    session_id = models.CharField(max_length=LONGEST_ID, blank=True)
    # The terms on which they came, which a new link or setting does not change.
    link = models.CharField(max_length=64)
    pages_owed = models.PositiveSmallIntegerField()
    # All three are empty until they have finished.
    finished_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    code = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("campaign", Lower("service_id"), name="one_participant_of_an_id")]

    def __str__(self) -> str:
        return str(self.user)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.campaign_id])
