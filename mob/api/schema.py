"""What the OpenAPI schema says of every route: the token, and the shape of errors."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()
    field = serializers.CharField(required=False)
    block = serializers.IntegerField(required=False, help_text="The block's index, from 0.")


ErrorsSerializer = type("ErrorsSerializer", (serializers.Serializer,), {"errors": ErrorSerializer(many=True)})


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class SchemaWithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            errors = self.resolve_serializer(ErrorsSerializer, "response").ref
            refusal = {
                "description": "Refused. Nothing was stored.",
                "content": {"application/json": {"schema": errors}},
            }
            operation["responses"]["4XX"] = refusal
        return operation
