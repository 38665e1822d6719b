"""The `Idempotency-Key` header, for the routes that start a job."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from jobs.request_keys import KeyedRequest, KeyReused, Made, once

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text. A retry with the same key and body gives what the first made, and stores nothing.",
)


class Conflict(APIException):
    status_code = 409
    default_code = "idempotency_key_reused"
    default_detail = _("This Idempotency-Key was used for another request. Use a new key.")


def once_for_key(request: Request, kind: str, among: QuerySet[Made], start: Callable[[], Made]) -> Made:
    """`start` queues a job of this kind, and gives that job or its subject, which is `among` these."""
    if not (key := request.META.get("HTTP_IDEMPOTENCY_KEY")):
        return start()
    body = dict(request.data.lists()) if isinstance(request.data, QueryDict) else request.data
    try:
        return once(KeyedRequest(_digest(request.user.pk, key), _digest(request.path, body), kind), among, start)
    except KeyReused as error:
        raise Conflict from error


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=_described).encode()).hexdigest()


def _described(file: UploadedFile) -> list[str]:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return [file.name or "", digest.hexdigest()]
