from typing import Any

from rest_framework.serializers import BaseSerializer


def validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    """Its fields' values. Bad ones end the request with 400."""
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
