import secrets
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from pageseg.errors import InputError
from pageseg.formats.data_set_write import FORMATS
from pageseg.formats.records import BEST
from pageseg.formats.tiles import LEAST_HEIGHT, MOST_HEIGHT
from pageseg.granularity import GRANULARITIES
from repository.models import Collection
from segmentations.exchange.collection_export import TEXT_FORMATS
from segmentations.exchange.exported_work import TRUTH
from segmentations.exchange.frozen_truth import releases_of
from segmentations.exchange.label_map import parse_label_map
from segmentations.exchange.split_history import usual_rule
from segmentations.exchange.split_rule import SPLIT_CHOICES
from segmentations.models import Kind

_LEVELS = [(level, level) for level in GRANULARITIES]


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        help_text=_("JSON, CSV, XML, or a zip file of folders and pictures. MoB recognises the format."),
    )
    labels = forms.CharField(
        label=_("Map labels"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "placeholder": "Menu=nav"}),
        help_text=_("One OLD=NEW on each line. Other unknown labels are added to the collection."),
    )
    kind = forms.TypedChoiceField(
        label=_("Kind"), required=False, empty_value=None, choices=[("", _("As the file says")), *Kind.choices]
    )
    granularity = forms.TypedChoiceField(
        label=_("Granularity"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("As the file says, or else 0")), *_LEVELS],
    )
    dry_run = forms.BooleanField(label=_("Dry run: show what would happen first"), required=False, initial=True)
    # Tells a second click from a second upload.
    key = forms.SlugField(
        required=False, max_length=32, initial=lambda: secrets.token_hex(16), widget=forms.HiddenInput
    )

    def clean_labels(self) -> dict[str, str]:
        try:
            return parse_label_map(self.cleaned_data["labels"].splitlines())
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("file", "key")}


class ExportForm(forms.Form):
    format = forms.ChoiceField(label=_("Format"), choices=[(name, each.title) for name, each in FORMATS.items()])
    release = forms.ChoiceField(
        label=_("Release"), required=False, help_text=_("A release gives its frozen ground truth and its splits.")
    )
    kinds = forms.MultipleChoiceField(
        label=_("Segmentations"),
        required=False,
        choices=[(TRUTH, _("Ground truth")), *Kind.choices, (BEST, _("Best"))],
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "With none ticked, YOLO and Hugging Face take the ground truth. Other formats take the other four, but "
            "COCO, Label Studio and the original MoB's form omit the best."
        ),
    )
    granularity = forms.TypedChoiceField(
        label=_("Granularity"), required=False, coerce=int, empty_value=None, choices=[("", _("All")), *_LEVELS]
    )
    blocks_only = forms.BooleanField(
        label=_("Blocks only"), required=False, help_text=_("Leaves out screenshots, archives and the blocks' content.")
    )
    split_by = forms.ChoiceField(label=_("Split"), required=False, choices=[("", _("As usual")), *SPLIT_CHOICES])
    test_percent = forms.IntegerField(label=_("Test pages, in percent"), required=False, min_value=0, max_value=100)
    tile_height = forms.IntegerField(
        label=_("Tile height, in pixels"),
        required=False,
        min_value=LEAST_HEIGHT,
        max_value=MOST_HEIGHT,
        help_text=_("For COCO, YOLO and Hugging Face: cuts taller pages into strips, such as of 1280 pixels."),
    )

    def __init__(self, collection: Collection, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [(release.name, release.name) for release in releases_of(collection)]
        release = cast(forms.ChoiceField, self.fields["release"])
        release.choices = [("", _("None: the collection as it is today")), *names]
        if not names:
            release.widget = forms.HiddenInput()
        hint = _("YOLO and Hugging Face are always split, and other formats if you ask. The usual split: %(rule)s.")
        self.fields["split_by"].help_text = hint % {"rule": usual_rule(collection)}


class TextExportForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Export as"), choices=lambda: [(name, each.title) for name, each in TEXT_FORMATS.items()]
    )
    chunks = forms.IntegerField(
        label=_("Most characters in a chunk"),
        required=False,
        help_text=_("Adds chunks to any format. Left empty, only the format “Chunks” has them, of 2,000 characters."),
    )
