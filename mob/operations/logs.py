"""Logs as one JSON object a line."""

import logging
from contextvars import ContextVar
from typing import Any

request_id: ContextVar[str] = ContextVar("request_id", default="")


def json_formatter() -> logging.Formatter:
    from pythonjsonlogger.core import RESERVED_ATTRS
    from pythonjsonlogger.json import JsonFormatter

    class WithRequestId(JsonFormatter):
        def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
            return {**log_data, "request_id": request_id.get()} if request_id.get() else log_data

    return WithRequestId(
        ["levelname", "name", "message", "process"],
        rename_fields={"levelname": "level", "name": "logger", "exc_info": "exception"},
        # Django attaches the request, whose address may hold a secret, and Celery a task's arguments.
        reserved_attrs=[*RESERVED_ATTRS, "request", "data"],
        timestamp="time",
    )
