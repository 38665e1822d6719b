from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from extraction.runs.forms import RunForm
from pageseg.mining.wrappers.samples import MAX_PAGES
from repository.models import Collection


class WrapperForm(RunForm):
    WALKING = ("start", "items", "hosts", "max_pages")

    samples = forms.IntegerField(
        label=_("Pages to learn on"),
        initial=10,
        min_value=1,
        max_value=MAX_PAGES,
        help_text=_("Ten are usually enough. One is enough for a list of results."),
    )
    addresses = forms.BooleanField(label=_("Also extract the addresses of links and images"), required=False)
    file = forms.FileField(label=_("Or apply a wrapper file"), required=False)
    start = forms.CharField(
        label=_("Start address"),
        required=False,
        max_length=2000,
        help_text=_("The first page of a list. MoB follows its next pages."),
    )
    items = forms.BooleanField(label=_("Also read each item's own page"), required=False, initial=True)

    def __init__(self, request: HttpRequest, collection: Collection) -> None:
        super().__init__(request, collection)
        self.initial = {"name": str(collection)[:100]}

    def setting_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.WALKING]
