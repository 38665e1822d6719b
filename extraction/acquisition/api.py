from collections.abc import Iterator
from itertools import chain
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from extraction.acquisition.acquisition_setup import STRATEGIES
from extraction.acquisition.domain_files import FORMATS, domain_file
from extraction.acquisition.models import AcquiredPage, Acquisition
from extraction.runs.downloads import Download
from extraction.runs.serializers import ExtractionRunSerializer, NewRun
from extraction.runs.visibility import finished_rows
from pageseg.mining.acquisition import read_ontology
from pageseg.mining.acquisition.table import Table, shaped
from repository.api.stored_message_field import StoredMessageField


class NewAcquisition(NewRun):
    """Queues the acquisition of an ontology's pieces from the selected pages, or from a walk through a site."""

    ontology = serializers.CharField(trim_whitespace=False, help_text="The acquisition ontology, as YAML.")
    strategy = serializers.ChoiceField(STRATEGIES, default="beam")
    known = serializers.CharField(required=False, help_text="The known instances, as Turtle or JSON-LD.")
    query = serializers.CharField(required=False, max_length=500, help_text="What to type into its search form.")

    def validate_known(self, text: str) -> bytes:
        return text.encode()


class AcquisitionSerializer(ExtractionRunSerializer):
    ontology = serializers.CharField()
    strategy = serializers.CharField()


class _Values(serializers.ModelSerializer[AcquiredPage]):
    url = serializers.CharField(source="address")
    normalised = serializers.SerializerMethodField()
    notes = serializers.ListField(child=StoredMessageField())
    error = StoredMessageField(required=False, allow_blank=True)

    class Meta:
        model = AcquiredPage
        fields = ["capture", "url", "item", "item_url", "data", "normalised", "notes", "error"]

    def get_normalised(self, row: AcquiredPage) -> dict[str, Any]:
        return shaped(row.data, row.normalised)


class AcquiredPageSerializer(_Values):
    class Meta(_Values.Meta):
        fields = [*_Values.Meta.fields, "evidence"]


def _csv_lines(request: Request, run: Acquisition) -> Iterator[str]:
    rows = finished_rows(request.user, run).defer("evidence")
    table = Table(read_ontology(run.ontology), source="capture")
    return chain([table.csv_header()], map(table.csv_line, map(_Values().to_representation, rows.iterator(500))))


def _domain_download(format_name: str) -> Download:
    return Download(*FORMATS[format_name], lambda request, run: [domain_file(request.user, run, format_name)])


DOWNLOADS = {"csv": Download("text/csv", ".csv", _csv_lines)} | {name: _domain_download(name) for name in FORMATS}
