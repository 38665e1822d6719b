from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _


class ChangeForm(forms.ModelForm):
    """Carries what it showed, so that a field that was left alone does not undo somebody else's later change."""

    shown = forms.JSONField(required=False, widget=forms.HiddenInput)

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "shown":
            return {name: _comparable(self.initial.get(name)) for name in self.fields if name != "shown"}
        return super().get_initial_for_field(field, field_name)

    def clean_shown(self) -> dict[str, Any]:
        shown = self.cleaned_data["shown"] or {}
        if not isinstance(shown, dict):
            raise forms.ValidationError(_("The form is incomplete. Reload the page, and try again."))
        return shown

    def clean(self) -> dict[str, Any]:
        super().clean()
        cleaned, shown = self.cleaned_data, self.cleaned_data.get("shown", {})
        if not self.instance._state.adding:
            for name in cleaned.keys() & shown.keys() & {field.name for field in self.instance._meta.concrete_fields}:
                if _comparable(cleaned[name]) == shown[name]:
                    cleaned[name] = getattr(self.instance, name)
        return cleaned

    def ticked_before(self, name: str) -> list[Any]:
        """The choices of a field of checkboxes that the form showed as ticked."""
        field, shown = self.fields[name], self.cleaned_data["shown"].get(name)
        assert isinstance(field, forms.ModelMultipleChoiceField)
        ticked = shown if isinstance(shown, list) else _comparable(self.initial.get(name, []))
        return [choice for choice in field.queryset.all() if choice.pk in ticked]  # type: ignore[union-attr]


def _comparable(value: Any) -> Any:
    """A browser sends other line ends than it was given, and Django strips text."""
    if isinstance(value, str):
        return "\n".join(value.strip().splitlines())
    if isinstance(value, list | QuerySet):
        return sorted(each.pk for each in value if isinstance(each, Model))
    return value
