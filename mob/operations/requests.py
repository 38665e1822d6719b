"""Logging and counting requests."""

import logging
import secrets
import time

from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import BaseThrottle

from mob.middleware import Handler
from mob.operations.logs import request_id
from mob.operations.metrics import count_request

logger = logging.getLogger("mob.requests")

_PROBES = ("/healthz", "/metrics")
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


def observe(get_response: Handler) -> Handler:
    """A request is known by its route, because an address may hold a secret, as a password reset's does."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start, previous = time.perf_counter(), request_id.set(secrets.token_hex(8))
        response = get_response(request)
        seconds = time.perf_counter() - start
        method = request.method if request.method in _METHODS else "other"
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        status = response.status_code
        count_request(method, route, status, seconds)
        if status >= 400 or request.path not in _PROBES:
            details = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            client = {"client": _client_address(request)}
            logger.info("%s %s %s", method, route, status, extra=details | client)
        response["X-Request-Id"] = request_id.get()
        request_id.reset(previous)
        return response

    return middleware


def admit_probes(get_response: Handler) -> Handler:
    """Load balancers and Prometheus ask each machine by its own address, which is not that of MOB_URL."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path in _PROBES:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


def _client_address(request: HttpRequest) -> str:
    return (BaseThrottle().get_ident(request) or "")[:100]  # type: ignore[arg-type]
