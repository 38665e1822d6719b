from rest_framework import serializers

from jobs.stored_messages import in_readers_language


class StoredMessageField(serializers.CharField):
    """Is given in the language of Accept-Language, whatever it was stored in."""

    def to_representation(self, value: str) -> str:
        return in_readers_language(value)
