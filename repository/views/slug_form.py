from typing import Any, cast

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _

from repository.names import is_called, numbered
from repository.views.change_form import ChangeForm


class SlugForm(ChangeForm):
    """For something whose slug is given once, by default from its name. The name's field must come first."""

    name_field = "name"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._slug = cast(forms.SlugField, self.fields["slug"])
        self._slug.required, self._slug.disabled = False, self.instance.pk is not None
        if self.instance.pk is None:
            self._slug.help_text = _("Addresses and exports use it, so it never changes. Left empty, it is the name.")

    def clean_slug(self) -> str:
        if slug := self.cleaned_data["slug"]:
            return slug
        name = self.cleaned_data.get(self.name_field, "")
        if not (from_name := slugify(name, allow_unicode=self._slug.allow_unicode)):
            raise forms.ValidationError(self._slug.error_messages["required"])
        # A namesake's slug is refused as taken, so that a second click makes no second one.
        slugs = numbered(from_name, self._slug.max_length or 50)
        return next(slug for slug in slugs if not self._is_anothers(slug, name))

    def _is_anothers(self, slug: str, name: str) -> bool:
        holder = type(self.instance).objects.filter(slug=slug).values_list(self.name_field, flat=True).first()
        return holder is not None and not is_called(name, holder, slug)
