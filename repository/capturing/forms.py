from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.capture.options import MIN_WIDTH
from pageseg.errors import InputError
from repository.capturing.address_lists import AddressList, read_addresses
from repository.capturing.controls import Controls
from repository.capturing.ordering import Order
from repository.capturing.selectors import validate_selector
from repository.models import Category, Collection
from repository.models.captures import DEVICE_NAMES
from repository.visibility import visible_collections

_FOLDED = ("device", "width", "dark", "click", "wait_for")


class OrderForm(forms.Form):
    template_name = "capturing/order_form.html"

    place = forms.ChoiceField(label=_("Collection"), initial=Collection.DEFAULT_SLUG)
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
        collection, category = self._places[self.cleaned_data["place"]]
        return Order(self._user, collection, category, Controls.among(self.cleaned_data), joins_pending=True)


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
