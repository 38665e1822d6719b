import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from extraction.runs.models import Run
from extraction.runs.visibility import finished_rows


@dataclass(frozen=True)
class Download:
    content_type: str
    suffix: str
    chunks: Callable[[Request, Any], Iterable[str]]
    """Takes the run. It must refuse at once, and not from a generator, when the answer has begun."""

    def response(self, request: Request, run: Run) -> StreamingHttpResponse:
        name = f"{slugify(run.name, allow_unicode=True) or 'records'}{self.suffix}"
        headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-cache"}
        return StreamingHttpResponse(self.chunks(request, run), f"{self.content_type}; charset=utf-8", headers=headers)


def json_lines(row_serializer: type[Serializer[Any]]) -> Download:
    def lines(request: Request, run: Run) -> Iterator[str]:
        records = map(row_serializer().to_representation, finished_rows(request.user, run).iterator(100))
        return (json.dumps(record, ensure_ascii=False, default=str) + "\n" for record in records)

    return Download("application/jsonl", ".jsonl", lines)
