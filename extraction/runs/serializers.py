from typing import Any

from rest_framework import serializers

from repository.api.jobs import JobSerializer


class NewRun(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100)
    url = serializers.CharField(required=False, max_length=500, help_text="Only pages whose address contains this.")
    category = serializers.CharField(required=False, max_length=100, help_text="Only pages of this category.")
    template = serializers.UUIDField(required=False, help_text="Only pages of this site template.")


class ExtractionRunSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    collection = serializers.CharField(source="collection.slug")
    name = serializers.CharField()
    selection = serializers.DictField(child=serializers.CharField())
    created_at = serializers.DateTimeField()
    job = JobSerializer(allow_null=True)
