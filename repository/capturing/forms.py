from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.capture.options import MIN_WIDTH
from pageseg.errors import InputError
from pageseg.files.address_list import AddressList, read_addresses
from repository.capturing.capture_order import Order
from repository.capturing.controls import Controls
from repository.capturing.selectors import validate_selector
from repository.destinations import own_place
from repository.models import Category, Collection
from repository.models.captures import DEVICE_NAMES
from repository.models.collections import OWN_PLACE, WHO_SEES_OWN_PLACE
from repository.rights import collections_to_add_to

_FOLDED = ("device", "width", "dark", "click", "wait_for")
_NOT_OPEN = _("You cannot add pages to “%(value)s”. Choose another collection, or ask to be made a member.")


class OrderForm(forms.Form):
    template_name = "capturing/order_form.html"

    place = forms.ChoiceField(label=_("Collection"), error_messages={"invalid_choice": _NOT_OPEN})
    hide_cookie_dialogs = forms.BooleanField(label=_("Hide cookie dialogs"), initial=True, required=False)
    device = forms.ChoiceField(
        label=_("Device"),
        required=False,
        choices=[("", _("As the collection captures")), *DEVICE_NAMES.items()],
        help_text=_("Each device and colour scheme is a view of its own, with its own versions and blocks."),
    )
    width = forms.IntegerField(
        label=_("Width"),
        required=False,
        min_value=MIN_WIDTH,
        max_value=settings.MOB_LIMITS.width,
        help_text=_("Of the window, in pixels. Leave it empty for the usual one."),
    )
    dark = forms.BooleanField(label=_("Dark colour scheme"), required=False)
    click = forms.CharField(
        label=_("Click first"),
        required=False,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false", "placeholder": "button.show-more"}),
        help_text=_("CSS selectors, one on each line. They are clicked in this order."),
    )
    wait_for = forms.CharField(
        label=_("Wait for"),
        required=False,
        validators=[validate_selector],
        widget=forms.TextInput({"spellcheck": "false", "placeholder": "#comments"}),
        help_text=_("The CSS selector of an element that must show before the page is frozen."),
    )

    def __init__(self, user: User, *args: Any, came_from: str = "", **kwargs: Any) -> None:
        """It starts on the collection with the slug `came_from`, or else on the person's private place."""
        super().__init__(*args, **kwargs)
        self._user = user
        self._places: dict[str, tuple[Collection, Category | None]] = {}
        by_audience = {str(WHO_SEES_OWN_PLACE): [(OWN_PLACE, str(_("Your private pages")))]}
        for collection in collections_to_add_to(user).prefetch_related("categories"):
            if collection.owner_id:
                came_from = OWN_PLACE if came_from == collection.slug else came_from
                continue
            for category in (None, *collection.categories.all()):
                key = f"{collection.slug}/{category.slug}" if category else collection.slug
                self._places[key] = collection, category
                name = f"{collection} › {category}" if category else str(collection)
                by_audience.setdefault(collection.who_sees, []).append((key, name))
        self.fields["place"].choices = list(by_audience.items())  # type: ignore[attr-defined]
        self.initial["place"] = came_from if came_from in self._places else OWN_PLACE
        is_refused = came_from not in ("", self.initial["place"]) and not self.is_bound
        self.refusal = _NOT_OPEN % {"value": came_from[:100]} if is_refused else ""
        chosen = self._places.get(self.data.get("place", "") if self.is_bound else came_from)
        self.fields["place"].help_text = chosen[0].who_sees if chosen else WHO_SEES_OWN_PLACE

    def get_context(self) -> dict[str, Any]:
        """The controls that few pages need are folded away, until one of them has a value."""
        context = dict(super().get_context())
        self._focus_first_error()
        rows = {field.name: (field, field.errors) for field in self}
        return {
            **context,
            "fields": [row for name, row in rows.items() if name not in _FOLDED],
            "folded": [rows[name] for name in _FOLDED],
            "is_unfolded": any(self[name].value() for name in _FOLDED),
        }

    def _focus_first_error(self) -> None:
        """It may lie below the window's edge."""
        if faulty := next((name for name in self.fields if name in self.errors), None):
            for name, field in self.fields.items():
                field.widget.attrs["autofocus"] = name == faulty

    def clean_click(self) -> list[str]:
        selectors = [line.strip() for line in self.cleaned_data["click"].splitlines() if line.strip()]
        for selector in selectors:
            validate_selector(selector)
        return selectors

    def clean(self) -> None:
        try:
            if not self.errors:
                self.order()
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def order(self) -> Order:
        collection, category = self._places.get(self.cleaned_data["place"]) or (own_place(self._user), None)
        return Order(self._user, collection, category, Controls.among(self.cleaned_data))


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
        help_text=_(
            "An HTML, MHTML, WARC, ARC or WACZ file, plain or packed with gzip or zstd. "
            "Every page in it is added. You can drop it anywhere on this page."
        ),
    )
    field_order = ["url", "file"]

    def clean(self) -> None:
        super().clean()
        if not self.errors and not self.cleaned_data["url"] and not self.cleaned_data["file"]:
            raise forms.ValidationError(_("Paste an address, or choose a file."))


class ListForm(OrderForm):
    addresses = forms.CharField(
        label=_("Addresses"),
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
        help_text=_("One on each line, or rows pasted from a spreadsheet."),
    )
    again = forms.BooleanField(label=_("Make a new version of pages that are already there"), required=False)
    field_order = ["addresses"]

    def clean_addresses(self) -> AddressList:
        try:
            return read_addresses(self.cleaned_data["addresses"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
