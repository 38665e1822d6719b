from typing import Any, cast

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext as _


class SlugForm(forms.ModelForm):
    """For something whose slug is given once, by default from its name. The name's field must come first."""

    name_field = "name"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._slug = cast(forms.SlugField, self.fields["slug"])
        self._slug.required, self._slug.disabled = False, self.instance.pk is not None
        if self.instance.pk is None:
            self._slug.help_text = _("Addresses and exports use it, so it never changes. Left empty, it is the name.")

    def clean_slug(self) -> str:
        from_name = slugify(self.cleaned_data.get(self.name_field, ""), allow_unicode=self._slug.allow_unicode)
        if slug := self.cleaned_data["slug"] or from_name[: self._slug.max_length]:
            return slug
        raise forms.ValidationError(self._slug.error_messages["required"])
