from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Viewer
from campaigns.models import Campaign
from campaigns.running import SETTINGS
from repository.visibility import visible_collections

_WIDGETS = {"guidelines": forms.Textarea(attrs={"rows": 6})}


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = SETTINGS
        widgets = _WIDGETS


class NewCampaignForm(forms.ModelForm):
    weighted_truth = forms.BooleanField(
        label=_("Make the weighted consensus the collection's ground truth"),
        help_text=_("Pages close by the weighted vote, so releases should take it too."),
        required=False,
        initial=True,
    )

    class Meta:
        model = Campaign
        fields = ("name", "collection", "granularity", *SETTINGS[1:])
        widgets = _WIDGETS

    def __init__(self, viewer: Viewer, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        collection = cast("forms.ModelChoiceField[Any]", self.fields["collection"])
        collection.queryset, collection.to_field_name = visible_collections(viewer), "slug"


class ExampleForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        help_text=_("PNG, JPEG or WebP. Any segmentation can be downloaded as a PNG from its page."),
        widget=forms.FileInput(attrs={"accept": "image/*"}),
    )
    caption = forms.CharField(label=_("What it shows"), max_length=500)
    is_mistake = forms.BooleanField(label=_("It shows a mistake to avoid"), required=False)
