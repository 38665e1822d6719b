from django import forms
from django.utils.translation import gettext_lazy as _

from extraction.acquisition.starting import MAX_KNOWN_BYTES, MOST_FETCHED, MOST_HOSTS
from extraction.runs.forms import RunForm

_WALKING = ("start", "query", "hosts", "max_pages")


class AcquisitionForm(RunForm):
    # Leading blank lines stay, so that a mistake's line is the one that was typed.
    ontology = forms.CharField(
        label=_("Ontology (YAML)"),
        strip=False,
        widget=forms.Textarea({"rows": 26, "spellcheck": "false", "wrap": "off"}),
    )
    strategy = forms.ChoiceField(
        label=_("Strategy"), choices=[("beam", _("Beam: several hypotheses")), ("greedy", _("Greedy: one hypothesis"))]
    )
    known = forms.FileField(
        label=_("Known instances"),
        required=False,
        help_text=_("Turtle or JSON-LD. They are completed, not duplicated."),
    )
    start = forms.CharField(
        label=_("Start address"), required=False, max_length=2000, help_text=_("A search form, or a list of results.")
    )
    query = forms.CharField(label=_("Search for"), required=False, max_length=500)
    hosts = forms.CharField(label=_("Other hosts to allow"), required=False, max_length=2000)
    max_pages = forms.IntegerField(label=_("Most pages to fetch"), initial=50, min_value=1, max_value=MOST_FETCHED)

    def clean_known(self) -> bytes:
        file = self.cleaned_data["known"]
        return file.read(MAX_KNOWN_BYTES + 1) if file else b""

    def clean_hosts(self) -> list[str]:
        hosts = self.cleaned_data["hosts"].replace(",", " ").split()
        if len(hosts) > MOST_HOSTS:
            raise forms.ValidationError(_("Give at most %(count)d hosts.") % {"count": MOST_HOSTS})
        return hosts

    def setting_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("ontology", *_WALKING)]

    def walking_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _WALKING]
