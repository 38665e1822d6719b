from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from repository.visibility import listed_collections
from webhooks.events import EVENTS
from webhooks.models import LONGEST_ADDRESS, Webhook


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_ADDRESS,
        widget=forms.TextInput({"inputmode": "url", "placeholder": "https://example.org/hooks/mob"}),
    )
    events = forms.MultipleChoiceField(
        label=_("Events"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one event.")},
    )
    collection = forms.ChoiceField(label=_("Collection"), required=False)

    def __init__(self, user: User, data: Any, webhook: Webhook | None = None) -> None:
        super().__init__(data)
        if webhook:
            self.initial = {"url": webhook.url, "events": webhook.events, "collection": webhook.collection_slug}
        collections = {each.slug: str(each) for each in listed_collections(user).order_by("name")}
        if webhook and (slug := webhook.collection_slug):
            # Otherwise saving would widen a webhook whose collection is out of sight to all collections.
            collections.setdefault(slug, slug)
        choices = {
            "events": [(name, format_html("{} <code>{}</code>", EVENTS[name].title, name)) for name in sorted(EVENTS)],
            "collection": [("", _("All that you may see")), *collections.items()],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
