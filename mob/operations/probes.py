"""The two addresses that machines ask."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST

from accounts.permissions import Action, may
from accounts.tokens import find_token
from mob.operations import health
from mob.operations.metrics import exposition


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 only without the database, because without anything else the site still takes uploads."""
    states = health.states()
    if states["database"] != "ok":
        return JsonResponse({"status": "down", **states}, status=503)
    return JsonResponse({"status": "ok" if set(states.values()) == {"ok"} else "degraded", **states})


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not _may_read_metrics(request):
        message = "Send “Authorization: Bearer” with MOB_METRICS_TOKEN or an admin's token.\n"
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse(message, "text/plain; charset=utf-8", status=401, headers=challenge)
    return HttpResponse(exposition(), CONTENT_TYPE_LATEST)


def _may_read_metrics(request: HttpRequest) -> bool:
    secret = request.headers.get("Authorization", "").partition(" ")[2].strip()
    if not secret:
        return may(request.user, Action.OPERATE)
    if constant_time_compare(secret, settings.MOB_METRICS_TOKEN):
        return True
    token = find_token(secret)
    return token is not None and may(token.user, Action.OPERATE)
