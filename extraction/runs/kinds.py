"""What a kind of run supplies, besides its model and its job. Its `urls.py` makes all routes from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiParameter
from rest_framework.serializers import Serializer

from extraction.runs.downloads import Download
from extraction.runs.forms import RunForm
from extraction.runs.models import Run


@dataclass(frozen=True, kw_only=True)
class RunKind:
    model: type[Run]
    """Its app has the templates `list.html`, `add.html` and `run.html`."""
    set_up: Callable[[Any, Mapping[str, Any]], None]
    """Fills in a new run from what the form or the API was given, or refuses it."""
    form: type[RunForm]
    shown_results: Callable[[HttpRequest, Any], dict[str, Any]]
    """For `run.html`, once the job has ended."""
    request_serializer: type[Serializer[Any]]
    started_serializer: type[Serializer[Any]]
    detail_serializer: type[Serializer[Any]]
    row_serializer: type[Serializer[Any]]
    downloads: Mapping[str, Download]
    """By the name of their format. Every kind has `jsonl` too."""
    download_parameters: Sequence[OpenApiParameter] = ()
