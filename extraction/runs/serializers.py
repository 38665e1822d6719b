from typing import Any

from rest_framework import serializers

from extraction.runs.walks import MOST_FETCHED, MOST_HOSTS, USUALLY_FETCHED
from repository.api.jobs import JobSerializer
from repository.api.stored_message_field import StoredMessageField


class NewRun(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    url = serializers.CharField(required=False, max_length=500, help_text="Only pages whose address contains this.")
    category = serializers.CharField(required=False, max_length=100, help_text="Only pages of this category.")
    template = serializers.UUIDField(required=False, help_text="Only pages of this site template.")
    start = serializers.CharField(required=False, max_length=2000, help_text="Walk a site from this address instead.")
    hosts = serializers.ListField(child=serializers.CharField(max_length=300), required=False, max_length=MOST_HOSTS)
    max_pages = serializers.IntegerField(min_value=1, max_value=MOST_FETCHED, default=USUALLY_FETCHED)


class ExtractionRunSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    collection = serializers.CharField(source="collection.slug")
    name = serializers.CharField()
    selection = serializers.DictField(child=serializers.CharField())
    journey = serializers.DictField(allow_null=True, help_text="Where it walks a site instead.")
    notes = serializers.ListField(child=StoredMessageField())
    created_at = serializers.DateTimeField()
    job = JobSerializer(allow_null=True)
