import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.consensus.weighted.enough_people import Quota
from repository.ids import new_id
from repository.models import Audience, Capture, Collection, NamesFiles
from repository.models.tracked import Tracked

MOST_PEOPLE = 20
"""On one page of a campaign."""

USUAL_PLACES = 200
"""For paid participants."""


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


class Campaign(Tracked):
    id = models.UUIDField(primary_key=True, default=new_id)
    name = models.CharField(_("name"), max_length=100)
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="campaigns", verbose_name=_("collection"))
    granularity = models.PositiveSmallIntegerField(
        _("granularity"),
        default=5,
        validators=[MaxValueValidator(10)],
        help_text=_("From 1 (up to 40 blocks) to 10 (one block). 0 allows any number."),
    )
    guidelines = models.TextField(
        _("guidelines"), max_length=20_000, blank=True, help_text=_("Shown beside every page in the editor.")
    )
    people_per_page = models.PositiveSmallIntegerField(
        _("contributors per page"), default=5, validators=[MinValueValidator(1), MaxValueValidator(MOST_PEOPLE)]
    )
    most_people = models.PositiveSmallIntegerField(
        _("most contributors on a disputed page"),
        default=7,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_PEOPLE)],
        help_text=_("A page that is still disputed then goes to review."),
    )
    closes_early = models.BooleanField(
        _("close pages early"), default=True, help_text=_("From two contributors on, once the result is sure.")
    )
    training_pages = models.PositiveSmallIntegerField(
        _("training pages"),
        default=2,
        validators=[MaxValueValidator(100)],
        help_text=_("Newcomers start with this many gold pages, and see their blocks against the reference."),
    )
    check_every = models.PositiveSmallIntegerField(
        _("pages for each check"),
        default=10,
        validators=[MaxValueValidator(1000)],
        help_text=_("One in this many pages is an unannounced gold page, while any are left. 0 for none."),
    )
    lease_minutes = models.PositiveIntegerField(
        _("minutes for a page"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(7 * 24 * 60)],
        help_text=_("After this, the page may go to somebody else."),
    )
    paid_pages = models.PositiveSmallIntegerField(
        _("pages for a paid participant"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(1000)],
        help_text=_(
            "Lets people from Prolific or Mechanical Turk take part with no sign-up. After their training and this "
            "many pages, they get a completion code. Leave it empty for no paid crowd."
        ),
    )
    completion_code = models.CharField(
        _("completion code"),
        max_length=64,
        blank=True,
        default="",
        db_default="",
        validators=[
            RegexValidator(
                r"^[A-Za-z0-9][A-Za-z0-9_-]*\Z", _("Give only the code, in letters and digits, such as C1A2B3C4.")
            )
        ],
        help_text=_("Every paid participant gets this one, such as your Prolific study's. Or leave it to MoB."),
    )
    most_participants = models.PositiveIntegerField(
        _("most paid participants"),
        default=USUAL_PLACES,
        db_default=USUAL_PLACES,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text=_("Allow for those who start and give up. Somebody whom you remove frees a place."),
    )
    invitation = models.CharField(max_length=32, unique=True, default=new_invitation)
    is_running = models.BooleanField(default=True, db_index=True)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    def clean(self) -> None:
        if self.most_people < self.people_per_page:
            raise ValidationError({"most_people": _("Give at least the number of contributors per page.")})

    @property
    def invitation_path(self) -> str:
        return reverse("campaign-join", args=[self.invitation])

    @property
    def paid_link(self) -> str:
        """The secret part of a paid crowd's link. It does not give away the invitation, which admits to more."""
        return self.pk.hex + hashlib.sha256(self.invitation.encode()).hexdigest()[:24]

    @property
    def has_checks(self) -> bool:
        """By its settings, since a gold page can be added at any moment."""
        return self.check_every > 0

    @property
    def is_paused(self) -> bool:
        """It runs, in a collection where nobody may segment."""
        return self.is_running and self.collection.who_may_segment == Audience.NOBODY

    @property
    def shown_examples(self) -> "models.QuerySet[Example]":
        return self.examples.exclude(capture__page__taken_down=True)

    @property
    def quota(self) -> Quota:
        return Quota(self.people_per_page, self.most_people, self.closes_early)


class Example(NamesFiles):
    """A picture in the guidelines."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="examples")
    picture = models.CharField(max_length=100)
    caption = models.CharField(max_length=500)
    is_mistake = models.BooleanField(default=False)
    # What it pictures, so that it goes when that is erased or moved.
    capture = models.ForeignKey(Capture, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.caption

    def get_absolute_url(self) -> str:
        return reverse("campaign-example", args=[self.campaign_id, self.pk])


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    is_removed = models.BooleanField(default=False)
    # They were removed from the collection, and return when they are added to it again.
    left_with_collection = models.BooleanField(default=False)
    # The invitation is what let them into a members-only collection.
    was_admitted = models.BooleanField(default=False)
    pages_handed = models.PositiveIntegerField(default=0)
    # The last task of the main lane that they were handed. The search for the next starts there.
    place = models.BigIntegerField(default=0)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.user)


class Exclusion(models.Model):
    """An admin removed them from the collection, so no invitation to any of its campaigns lets them back in."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "user"], name="one_exclusion")]

    def __str__(self) -> str:
        return str(self.user)
