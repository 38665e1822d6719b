from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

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

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self._translated("name")

    @property
    def description(self) -> str:
        return self._translated("description")

    def _translated(self, field: str) -> str:
        return getattr(self, f"{field}_{(get_language() or 'en')[:2]}", "") or getattr(self, f"{field}_en")
