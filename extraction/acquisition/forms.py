from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from extraction.acquisition.acquisition_setup import MAX_KNOWN_BYTES, check_ontology, known_text
from extraction.acquisition.kept_known import EARLIER, KeptKnown
from extraction.acquisition.models import Acquisition
from extraction.runs.forms import RunForm
from extraction.runs.visibility import run_or_404, visible_runs
from pageseg.errors import InputError
from pageseg.mining.acquisition.yaml_entry import OntologyError
from repository.ids import parse_id
from repository.models import Collection

_APART = ("ontology", "known", "forget_known")


class AcquisitionForm(RunForm):
    WALKING = ("start", "query", "hosts", "max_pages")

    # Leading blank lines stay, so that a mistake's line is the one that was typed.
    ontology = forms.CharField(
        label=_("Ontology (YAML)"),
        strip=False,
        widget=forms.Textarea({"rows": 26, "spellcheck": "false", "wrap": "off", "autocapitalize": "none"}),
    )
    strategy = forms.ChoiceField(
        label=_("Strategy"), choices=[("beam", _("Beam: several hypotheses")), ("greedy", _("Greedy: one hypothesis"))]
    )
    known = forms.FileField(
        label=_("Known instances"),
        required=False,
        help_text=_("Turtle or JSON-LD. They are completed, not duplicated."),
    )
    forget_known = forms.BooleanField(label=_("Remove them"), required=False)
    start = forms.CharField(
        label=_("Start address"), required=False, max_length=2000, help_text=_("A search form, or a list of results.")
    )
    query = forms.CharField(label=_("Search for"), required=False, max_length=500)

    def __init__(self, request: HttpRequest, collection: Collection) -> None:
        """It starts from an example, or from all that an earlier acquisition was asked."""
        super().__init__(request, collection)
        self.examples = {path.stem: path for path in sorted(settings.MOB_EXAMPLE_ONTOLOGIES.glob("*.yaml"))}
        self.faulty_line: int | None = None
        self.earlier = self._earlier(request)
        example = request.GET.get("example", "" if self.earlier else "book")
        if example in self.examples:
            self.initial = {"name": example, "ontology": self.examples[example].read_text("utf-8")}
        if self.earlier:
            self._start_from(self.earlier)
        self._packed = self.data.get("kept_known", "")
        self.kept_known = self._kept_known()

    def _earlier(self, request: HttpRequest) -> Acquisition | None:
        if not (earlier_id := parse_id(request.GET.get("like", ""))):
            return None
        if self.is_bound:  # What was typed outlasts the earlier one's deletion.
            return visible_runs(Acquisition, request.user).filter(pk=earlier_id).first()
        return run_or_404(Acquisition, request.user, earlier_id)

    def _start_from(self, earlier: Acquisition) -> None:
        self.initial = {"ontology": earlier.ontology, **self.initial, **earlier.selection}
        self.initial |= {"name": earlier.name, "strategy": earlier.strategy}
        if journey := earlier.journey:
            self.initial |= journey | {"hosts": " ".join(journey["hosts"])}
        # A filter that is no longer offered would otherwise widen the selection unseen.
        for name in sorted({"template", "category"} & earlier.selection.keys()):
            label = self.base_fields[name].label
            offered = forms.ChoiceField(label=label, required=False, choices=[("", _("Any"))])
            field: Any = self.fields.setdefault(name, offered)
            if not field.valid_value(earlier.selection[name]):
                field.choices = [*field.choices, (earlier.selection[name], _("As in the earlier acquisition"))]

    def _kept_known(self) -> KeptKnown | None:
        if self._packed not in ("", EARLIER):
            return KeptKnown.unpack(self._packed)
        return KeptKnown(self.earlier.known.encode(), is_earlier=True) if self.earlier and self.earlier.known else None

    def clean_ontology(self) -> str:
        try:
            check_ontology(self.cleaned_data["ontology"])
        except InputError as error:
            self.faulty_line = error.line if isinstance(error, OntologyError) else None
            self.fields["ontology"].widget.attrs["autofocus"] = True
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["ontology"]

    def clean_known(self) -> bytes:
        """A new file takes the place of what was kept."""
        if file := self.cleaned_data["known"]:
            content = file.read(MAX_KNOWN_BYTES + 1)
            try:
                known_text(content)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
            self.kept_known = KeptKnown(content)
            self.data = {name: value for name, value in self.data.items() if name != "forget_known"}
            return content
        if self["forget_known"].value():
            return b""
        if self._packed and not self.kept_known:
            raise forms.ValidationError(
                gettext("The known instances from before are gone. Choose their file again, or start without them.")
            )
        return self.kept_known.content if self.kept_known else b""

    def setting_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*_APART, *self.WALKING)]
