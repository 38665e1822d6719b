from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.permissions import Viewer
from campaigns.campaign_lifecycle import SETTINGS
from campaigns.models import Campaign
from repository.ids import parse_id
from repository.models import Collection
from repository.views.change_form import ChangeForm
from repository.visibility import visible_collections
from segmentations.truth_choice import chosen_truth

_WIDGETS = {"guidelines": forms.Textarea(attrs={"rows": 6})}


class _CampaignForm(forms.ModelForm):
    """A campaign without a paid crowd needs none of its settings."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["most_participants"].required = False

    def clean_most_participants(self) -> int:
        given = self.cleaned_data["most_participants"]
        return int(self.instance.most_participants if given is None else given)


class SettingsForm(_CampaignForm, ChangeForm):
    class Meta:
        model = Campaign
        fields = SETTINGS
        widgets = _WIDGETS


class CollectionField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Collection) -> str:
        return _("%(collection)s (ground truth: %(name)s)") % {"collection": obj, "name": chosen_truth(obj)}


class NewCampaignForm(_CampaignForm):
    weighted_truth = forms.BooleanField(
        label=_("Make the weighted consensus the collection's ground truth"),
        help_text=_(
            "Pages close by the weighted vote, so releases should take it too. It replaces the ground truth that is "
            "named beside the collection."
        ),
        required=False,
        initial=True,
    )

    class Meta:
        model = Campaign
        fields = ("name", "collection", "granularity", *SETTINGS[1:])
        field_classes = {"collection": CollectionField}
        widgets = _WIDGETS

    def __init__(self, viewer: Viewer, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        collection = cast("forms.ModelChoiceField[Any]", self.fields["collection"])
        collection.queryset, collection.to_field_name = visible_collections(viewer).filter(owner=None), "slug"


class ExampleForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        help_text=_("PNG, JPEG or WebP. Any segmentation can be downloaded as a PNG from its page."),
        widget=forms.FileInput(attrs={"accept": "image/*"}),
    )
    caption = forms.CharField(label=_("What it shows"), max_length=500)
    is_mistake = forms.BooleanField(label=_("It shows a mistake to avoid"), required=False)
    capture = forms.CharField(
        label=_("Page that it pictures"),
        help_text=_("Its address on this site, if it is one of the collection's. The example goes when the page does."),
        required=False,
        max_length=500,
    )

    def clean_capture(self) -> UUID | None:
        address = self.cleaned_data["capture"]
        # In a campaign's addresses, the capture's id follows the campaign's.
        ids = [found for part in address.partition("?")[0].split("/") if (found := parse_id(part))]
        if address and not ids:
            message = _("That page is not in the campaign's collection. Copy the address of one that is.")
            raise forms.ValidationError(message)
        return ids[-1] if ids else None
