from rest_framework import serializers

from extraction.acquisition.acquisition_setup import MOST_FETCHED, MOST_HOSTS, STRATEGIES
from extraction.acquisition.domain_files import FORMATS, domain_file
from extraction.acquisition.models import AcquiredPage
from extraction.runs.downloads import Download
from extraction.runs.serializers import ExtractionRunSerializer, NewRun
from repository.api.stored_message_field import StoredMessageField


class NewAcquisition(NewRun):
    """Queues the acquisition of an ontology's pieces from the selected pages, or from a walk through a site."""

    ontology = serializers.CharField(trim_whitespace=False, help_text="The acquisition ontology, as YAML.")
    strategy = serializers.ChoiceField(STRATEGIES, default="beam")
    known = serializers.CharField(required=False, help_text="The known instances, as Turtle or JSON-LD.")
    start = serializers.CharField(required=False, max_length=2000, help_text="Walk a site from this address instead.")
    query = serializers.CharField(required=False, max_length=500, help_text="What to type into its search form.")
    hosts = serializers.ListField(child=serializers.CharField(max_length=300), required=False, max_length=MOST_HOSTS)
    max_pages = serializers.IntegerField(min_value=1, max_value=MOST_FETCHED, default=50)

    def validate_known(self, text: str) -> bytes:
        return text.encode()


class AcquisitionSerializer(ExtractionRunSerializer):
    ontology = serializers.CharField()
    strategy = serializers.CharField()
    journey = serializers.DictField(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())


class AcquiredPageSerializer(serializers.ModelSerializer[AcquiredPage]):
    error = StoredMessageField(required=False, allow_blank=True)

    class Meta:
        model = AcquiredPage
        fields = ["capture", "url", "data", "evidence", "error"]


def _domain_download(format_name: str) -> Download:
    return Download(*FORMATS[format_name], lambda request, run: [domain_file(request.user, run, format_name)])


DOWNLOADS = {format_name: _domain_download(format_name) for format_name in FORMATS}
