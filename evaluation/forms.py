from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.models import Split, SplitBy
from evaluation.targets import frozen_releases
from pageseg.granularity import GRANULARITIES
from pageseg.splits import DEFAULT_TEST_PERCENT
from repository.models import Collection


def granularity_field(label: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", _("Each page's most used")), *((level, str(level)) for level in GRANULARITIES)],
        coerce=int,
        empty_value=None,
        required=False,
    )


def offer_releases(form: forms.Form, collection: Collection, granularity: str) -> None:
    """Fills in a form's `release` and `split`, or removes them. `granularity` names the truth's field."""
    names = dict(frozen_releases(collection).values_list("name", "split_by"))
    if not names:
        del form.fields["release"], form.fields["split"]
        return
    titles = {SplitBy.SITE.value: _("Release %(name)s"), SplitBy.PAGE.value: _("Release %(name)s, split by page")}
    choices = [*((name, titles[by] % {"name": name}) for name, by in names.items()), ("", _("Current ground truth"))]
    form.fields["release"] = forms.ChoiceField(
        label=_("Score against"), choices=choices, required=False, initial=next(iter(names))
    )
    form.fields["split"] = forms.ChoiceField(
        label=_("Pages of the release"), choices=[("", _("All pages")), *Split.choices], required=False
    )
    form.fields[granularity].help_text = _("Only for the current ground truth. A release has its own.")


class ReleaseForm(forms.Form):
    name = forms.CharField(label=_("Version name"), max_length=50, help_text=_("Such as v1.0. It is never used again."))
    description = forms.CharField(
        label=_("Description"),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("What is new, the licence, and how to cite it."),
    )
    test_percent = forms.IntegerField(
        label=_("Test pages, in percent"),
        min_value=0,
        max_value=100,
        initial=DEFAULT_TEST_PERCENT,
        help_text=_("The share is met as closely as the split allows."),
    )
    split_by = forms.ChoiceField(
        label=_("Split"),
        choices=SplitBy.choices,
        required=False,
        help_text=_("By site, test pages share no template with training pages. One site needs a split by page."),
    )
    granularity = granularity_field(_("Granularity"))
