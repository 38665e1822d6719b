"""A watch's settings as a form, and the marks as the page for pointing sends them."""

import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from pageseg.errors import InputError
from pageseg.uses.block_marks import Mark
from pageseg.uses.mark_json import read_mark
from watches.models import Watch
from watches.watch_settings import checked_settings

_UNITS = {1: _("minutes"), 60: _("hours"), 24 * 60: _("days"), 7 * 24 * 60: _("weeks")}


class SettingsForm(forms.Form):
    every = forms.IntegerField(label=_("Check every"), min_value=1)
    unit = forms.TypedChoiceField(label=_("Unit"), choices=_UNITS, coerce=int)
    threshold = forms.FloatField(
        label=_("Keep a version from this importance"),
        min_value=0,
        max_value=1,
        help_text=_("From 0 to 1. At 0 every change is kept, even that of a clock or an advert."),
    )
    sends_mail = forms.BooleanField(label=_("Tell me by mail"), required=False)

    def __init__(self, data: QueryDict | None, watch: Watch) -> None:
        unit = max(each for each in _UNITS if watch.interval_minutes % each == 0)
        shown = {"every": watch.interval_minutes // unit, "unit": unit}
        super().__init__(data, initial={**shown, "threshold": watch.threshold, "sends_mail": watch.sends_mail})

    def clean(self) -> None:
        if self.errors:
            return
        try:
            checked_settings(self.settings)
        except InputError as error:
            self.add_error("every", str(error))

    @property
    def settings(self) -> dict[str, Any]:
        given = self.cleaned_data
        interval = given["every"] * given["unit"]
        return {"interval_minutes": interval, "threshold": given["threshold"], "sends_mail": given["sends_mail"]}


def sent_marks(data: QueryDict) -> dict[Mark, str]:
    """Each with "watched", "ignored" or "neither". A field holds its whole mark, so it outlives the version shown."""
    chosen = {}
    for name, value in data.dict().items():
        if not name.startswith("block-") or not value:
            continue
        choice, _colon, written = str(value).partition(":")
        try:
            mark = json.loads(written) if choice in ("watched", "ignored", "neither") else None
        except (ValueError, RecursionError):
            mark = None
        if mark is None:
            raise InputError(str(_("The form is incomplete. Reload the page, and try again.")))
        chosen[read_mark(mark)] = choice
    return chosen
