from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from jobs.stored_text import storable

_MOST_NAMED = 20


class KnownFieldsSerializer(serializers.Serializer[Any]):
    # Refuses a misspelt field, which would otherwise be dropped in silence. A docstring would show in the schema.

    def to_internal_value(self, data: Any) -> Any:
        # A browser that is logged in may send Django's token as a field.
        known = {*self.fields, "csrfmiddlewaretoken"}
        if isinstance(data, Mapping) and (unknown := [storable(name)[:100] for name in data if name not in known]):
            message, fields = _("There is no field “%(name)s”. Use: %(fields)s."), ", ".join(self.fields)
            errors = {name: [message % {"name": name, "fields": fields}] for name in unknown[:_MOST_NAMED]}
            raise serializers.ValidationError(errors, "unknown_field")
        return super().to_internal_value(data)
