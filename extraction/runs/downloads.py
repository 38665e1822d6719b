import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from extraction.runs.models import Run

JSON_LINES = "application/jsonl"


def json_lines(records: Iterable[Any]) -> Iterator[str]:
    return (json.dumps(record, ensure_ascii=False, default=str) + "\n" for record in records)


def download(run: Run, chunks: Iterable[str | bytes], content_type: str, suffix: str) -> StreamingHttpResponse:
    name = f"{slugify(run.name, allow_unicode=True) or 'records'}{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-cache"}
    return StreamingHttpResponse(chunks, content_type=f"{content_type}; charset=utf-8", headers=headers)
