import hashlib
from typing import Any

from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Max
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from pageseg.formats.categories import DEFAULT_NUMBERS, UNLABELLED
from repository.models.tracked import Tracked


class Label(Tracked):
    """Blocks name their label by its slug, so a label is retired and never deleted or renamed."""

    slug = models.SlugField(_("identifier"), max_length=50, unique=True, allow_unicode=True)
    colour = models.CharField(
        _("colour"), max_length=7, validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", _("Give a colour as #rrggbb."))]
    )
    key = models.CharField(
        _("key"),
        max_length=1,
        blank=True,
        validators=[RegexValidator(r"^[a-z0-9]\Z", _("Give one lower-case letter or one digit."))],
        help_text=_("Pressing it in the editor gives this label."),
    )
    name_en = models.CharField(_("name in English"), max_length=100)
    name_es = models.CharField(_("name in Spanish"), max_length=100, blank=True)
    name_fr = models.CharField(_("name in French"), max_length=100, blank=True)
    description_en = models.CharField(_("description in English"), max_length=500, blank=True)
    description_es = models.CharField(_("description in Spanish"), max_length=500, blank=True)
    description_fr = models.CharField(_("description in French"), max_length=500, blank=True)
    is_default = models.BooleanField(_("offered in new collections"), default=False)
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("New uploads cannot use it. Stored blocks keep it.")
    )
    # A program made it and named no collection. Unless one takes it first, an upload to the default one may use it.
    is_unplaced = models.BooleanField(default=False, editable=False)
    number = models.PositiveIntegerField(
        unique=True, editable=False, help_text="Its category's id in COCO exports. Its YOLO class is one less."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        with transaction.atomic():
            if self._state.adding:
                self.number = _number_for(self.slug)
            super().save(**options)

    @property
    def name(self) -> str:
        return self._translated("name")

    @property
    def description(self) -> str:
        return self._translated("description")

    def _translated(self, field: str) -> str:
        return getattr(self, f"{field}_{(get_language() or 'en')[:2]}", "") or getattr(self, f"{field}_en")


class LabelNumber(models.Model):
    """Outlives a label that an undo deletes, so that no other takes its number, and it gets the same one again."""

    number = models.PositiveIntegerField(primary_key=True)
    # Of the slug, because an undone import leaves none of its words.
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return str(self.number)

    @classmethod
    def given_to(cls, slug: str) -> int | None:
        return cls.objects.filter(digest=_digest(slug)).values_list("number", flat=True).first()


def _digest(slug: str) -> str:
    return hashlib.sha256(slug.encode()).hexdigest()


def _number_for(slug: str) -> int:
    if slug in DEFAULT_NUMBERS:
        return DEFAULT_NUMBERS[slug]
    while (number := LabelNumber.given_to(slug)) is None:
        last = LabelNumber.objects.aggregate(last=Max("number", default=UNLABELLED))["last"]
        # A sequence would leave a gap for each dry run. Whoever loses a race for the number takes the next.
        LabelNumber.objects.bulk_create([LabelNumber(number=last + 1, digest=_digest(slug))], ignore_conflicts=True)
    return number
