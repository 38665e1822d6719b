from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.errors import InputError
from repository.capturing.address_lists import AddressList, read_addresses
from repository.capturing.ordering import Order
from repository.models import Category, Collection
from repository.visibility import visible_collections


class OrderForm(forms.Form):
    place = forms.ChoiceField(label=_("Collection"), initial=Collection.DEFAULT_SLUG)
    hide_cookie_dialogs = forms.BooleanField(label=_("Hide cookie dialogs"), initial=True, required=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user = user
        self._places: dict[str, tuple[Collection, Category | None]] = {}
        choices = []
        for collection in visible_collections(user).prefetch_related("categories"):
            for category in (None, *collection.categories.all()):
                key = f"{collection.slug}/{category.slug}" if category else collection.slug
                self._places[key] = collection, category
                choices.append((key, f"{collection.name} › {category.name}" if category else collection.name))
        self.fields["place"].choices = choices  # type: ignore[attr-defined]

    def order(self) -> Order:
        return Order(self._user, *self._places[self.cleaned_data["place"]], self.cleaned_data["hide_cookie_dialogs"])


class PageForm(OrderForm):
    url = forms.CharField(
        label=_("Address"),
        required=False,
        widget=forms.TextInput(
            {"inputmode": "url", "placeholder": "https://", "autofocus": True, "spellcheck": "false"}
        ),
    )
    file = forms.FileField(
        label=_("Or a saved page"),
        required=False,
        help_text=_("An HTML, MHTML or WARC file. You can drop it anywhere on this page."),
    )
    field_order = ["url", "file"]

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["url"] and not self.cleaned_data["file"]:
            raise forms.ValidationError(_("Paste an address, or choose a file."))


class ListForm(OrderForm):
    addresses = forms.CharField(
        label=_("Addresses"),
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
        help_text=_(
            "One on each line, or rows pasted from a spreadsheet. A page that is already there gets a new version."
        ),
    )
    field_order = ["addresses"]

    def clean_addresses(self) -> AddressList:
        try:
            return read_addresses(self.cleaned_data["addresses"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
