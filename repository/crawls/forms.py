from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.addresses import normalise_url, web_address
from pageseg.crawler.plan import Plan
from pageseg.errors import InputError
from pageseg.translation import grouped
from repository.capturing.forms import OrderForm
from repository.crawls.limits import MOST_DEPTH, USUAL_PAGES, most_pages


class Lines(forms.CharField):
    def __init__(self, example: str, rows: int = 2, **options: Any) -> None:
        attributes = {"rows": rows, "spellcheck": "false", "autocapitalize": "off", "placeholder": example}
        super().__init__(widget=forms.Textarea(attributes), **options)

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, super().clean(value).splitlines())))


def _limit_field(user: User) -> forms.IntegerField:
    hint = _("Up to %(most)s, with those that are already in the collection.") % {"most": grouped(most_pages(user))}
    return forms.IntegerField(
        label=_("Most pages"), initial=USUAL_PAGES, min_value=1, max_value=most_pages(user), help_text=hint
    )


class SiteForm(OrderForm):
    urls = Lines(
        "https://example.org/",
        rows=3,
        label=_("Addresses"),
        help_text=_("Of pages, sitemaps or feeds, one on each line. The home page is usually enough."),
    )
    max_depth = forms.IntegerField(
        label=_("Depth"),
        required=False,
        min_value=0,
        max_value=MOST_DEPTH,
        help_text=_("How many links to follow in a row. With 0, only these addresses and what they list. Empty: any."),
    )
    include = Lines(
        "/blog/",
        label=_("Only addresses with"),
        required=False,
        help_text=_("Parts of an address, one on each line. * stands for any text, and a last $ for the end."),
    )
    exclude = Lines("/tag/", label=_("No addresses with"), required=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.fields["max_pages"] = _limit_field(user)
        self.fields["urls"].widget.attrs["autofocus"] = True
        self.order_fields(["urls", "place", "max_pages", "max_depth", "include", "exclude"])

    def clean_urls(self) -> tuple[str, ...]:
        urls: tuple[str, ...] = self.cleaned_data["urls"]
        try:
            for url in urls:
                normalise_url(web_address(url))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return urls

    def plan(self) -> Plan:
        given = self.cleaned_data
        return Plan(given["urls"], given["max_pages"], given["max_depth"], given["include"], given["exclude"])


class ResumeForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["max_pages"] = _limit_field(user)
        self.fields["max_pages"].required = False
