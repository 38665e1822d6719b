"""The form that starts a run."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.forms import granularity_field, offer_releases
from evaluation.runs import LONGEST_NAME
from pageseg.formats.detections import DEFAULT_MIN_CONFIDENCE
from repository.models import Collection


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in data or ()]


class RunForm(forms.Form):
    algorithm = forms.CharField(label=_("Algorithm"), max_length=LONGEST_NAME)
    version = forms.CharField(label=_("Version or settings"), max_length=LONGEST_NAME, required=False)
    file = _FilesField(
        label=_("Results"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "A detector's COCO results, or YOLO's labels as a zip file, for the pictures of an export. Or Webis JSON, "
            "COCO or CSV that names each page by its address, its id or its folder in the release. "
            "With no file, the segmentations stored under this name are scored."
        ),
    )
    segmentation = forms.CharField(
        label=_("Name in the file"), required=False, help_text=_("Only where the file has several for each page.")
    )
    min_confidence = forms.FloatField(
        label=_("Minimum confidence"),
        required=False,
        min_value=0,
        max_value=1,
        initial=DEFAULT_MIN_CONFIDENCE,
        help_text=_("Only for a detector. Its blocks below this count for mAP alone."),
    )
    release = forms.ChoiceField()
    split = forms.ChoiceField()
    granularity = granularity_field(_("Granularity"))
    trained = forms.BooleanField(label=_("It was trained on some of these pages"), required=False)

    def __init__(self, collection: Collection, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer_releases(self, collection, "granularity")
