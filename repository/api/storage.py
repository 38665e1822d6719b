from typing import Any

from rest_framework import serializers

from accounts.models import User
from repository.quota import Storage, storage_of


class StorageSerializer(serializers.Serializer[Any]):
    used = serializers.IntegerField(help_text="Bytes, in the captures that the caller supplied.")
    quota = serializers.IntegerField(allow_null=True, help_text="Bytes. Null for an admin.")

    def get_attribute(self, instance: User) -> Storage:
        return storage_of(instance)
