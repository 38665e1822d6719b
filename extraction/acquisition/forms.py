from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from extraction.acquisition.acquisition_setup import MAX_KNOWN_BYTES, MOST_FETCHED, MOST_HOSTS
from extraction.acquisition.models import Acquisition
from extraction.runs.forms import RunForm
from extraction.runs.visibility import run_or_404
from repository.ids import parse_id
from repository.models import Collection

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

    def __init__(self, request: HttpRequest, collection: Collection) -> None:
        """It starts from an example, or from what an earlier acquisition was asked."""
        super().__init__(request, collection)
        self.examples = {path.stem: path for path in sorted(settings.MOB_EXAMPLE_ONTOLOGIES.glob("*.yaml"))}
        if earlier_id := parse_id(request.GET.get("like", "")):
            earlier = run_or_404(Acquisition, request.user, earlier_id)
            self.initial = {"name": earlier.name, "ontology": earlier.ontology, "strategy": earlier.strategy}
            self.initial |= earlier.selection
            if journey := earlier.journey:
                self.initial |= journey | {"hosts": " ".join(journey["hosts"])}
        elif (example := request.GET.get("example", "book")) in self.examples:
            self.initial = {"name": example, "ontology": self.examples[example].read_text("utf-8")}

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
