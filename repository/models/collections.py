from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.view import View, device_of_width
from repository.models.labels import Label
from repository.models.tracked import Tracked

OWN_PLACE = "~me"
"""Stands for the caller's private place wherever a request's field or filter names a collection."""

WHO_SEES_OWN_PLACE = _("Only you and this site's admins see it.")


class GroundTruth(models.TextChoices):
    MAJORITY = "majority", _("Majority")
    FUSION = "fusion", _("Fusion")
    WEIGHTED = "weighted", _("Weighted")
    REFERENCE = "reference", _("A reference segmentation")


class Audience(models.TextChoices):
    ANYBODY = "anybody", _("Anybody who is logged in")
    MEMBERS = "members", _("Members")
    NOBODY = "nobody", _("Nobody")


class Collection(Tracked):
    DEFAULT_SLUG = "default"

    slug = models.SlugField(_("identifier"), max_length=50, unique=True, help_text=_("Used in addresses."))
    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    public = models.BooleanField(_("public"), default=True, help_text=_("Otherwise only members and admins see it."))
    members = models.ManyToManyField(User, related_name="collections", blank=True)
    # Set for a person's private place, of which they are the one member.
    owner = models.OneToOneField(User, models.PROTECT, null=True, editable=False, related_name="own_place")
    who_may_add = models.CharField(_("who may add pages"), max_length=10, choices=Audience, default=Audience.MEMBERS)
    who_may_segment = models.CharField(
        _("who may segment"),
        max_length=10,
        choices=Audience,
        default=Audience.MEMBERS,
        help_text=_("The members of a running campaign count as members here."),
    )
    labels = models.ManyToManyField(Label, related_name="collections", blank=True, verbose_name=_("labels"))
    strict_granularity = models.BooleanField(
        _("strict granularity"),
        default=False,
        help_text=_("Refuse blocks that are more than one level finer than the segmentation's granularity."),
    )
    nested_blocks = models.BooleanField(
        _("nested blocks"),
        default=False,
        db_default=False,
        help_text=_(
            "Allow blocks inside blocks, such as the cards of a grid. A granularity counts the top-level ones."
        ),
    )
    assisting_segmenter = models.CharField(
        _("assisting segmenter"),
        max_length=100,
        blank=True,
        default="",
        db_default="",
        help_text=_(
            "The editor starts from its blocks, except during a campaign with training, checks or gold pages. "
            "Such work is marked in every export, and this segmenter gets no rank on it."
        ),
    )
    tolerance = models.PositiveIntegerField(
        _("tolerance"),
        default=30,
        validators=[MaxValueValidator(1000)],
        help_text=_("Two blocks count as the same when they differ by at most this many pixels."),
    )
    capture_width = models.PositiveIntegerField(
        _("capture width"),
        default=1366,
        validators=[MinValueValidator(240), MaxValueValidator(10_000)],
        help_text=_("The width of the window, in pixels, in which the server captures pages."),
    )
    ground_truth = models.CharField(
        _("ground truth"),
        max_length=20,
        choices=GroundTruth,
        default=GroundTruth.MAJORITY,
        help_text=_("What algorithms are scored against and trained on."),
    )
    reference_name = models.CharField(
        _("reference name"),
        max_length=100,
        blank=True,
        help_text=_("Where the ground truth is a reference: which one."),
    )
    # Kept here because counting 100,000 pages would slow every list.
    page_count = models.IntegerField(default=0, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return _("Private pages of %(name)s") % {"name": self.owner} if self.owner_id else self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.slug])

    @property
    def who_sees(self) -> str:
        """For whoever is about to put a page here."""
        if self.owner_id:
            return str(WHO_SEES_OWN_PLACE)
        return str(
            _("Everybody can see it, without logging in.") if self.public else _("Only members and admins see it.")
        )

    @property
    def usual_view(self) -> View:
        return View(device_of_width(self.capture_width))


class Category(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="categories")
    # It stays through a renaming, and the former names are kept, so that links and uploads that name it go on working.
    slug = models.SlugField(max_length=100, allow_unicode=True)
    name = models.CharField(_("name"), max_length=100)
    former_names = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["collection", "slug"], name="category_in_collection")]

    def __str__(self) -> str:
        return self.name
