"""Every API error in one shape: `{"errors": [{"code", "message", "field"?, "block"?}]}`."""

from collections.abc import Iterator
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from jobs.stored_text import storable
from mob.error_pages import is_followed_link, not_found, refuse
from pageseg.errors import InputError
from pageseg.rules import Refusal
from repository.visibility import PageGone


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    response, request = _as_json(error, context), context["request"]._request
    if response is None or not is_followed_link(request):
        return response
    if isinstance(error, Http404):
        return not_found(request, error)
    if response.status_code == 401:
        return redirect_to_login(request.get_full_path())
    first = response.data["errors"][0]
    return refuse(request, response.status_code, first["code"], first["message"])


def _as_json(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"errors": [problem.to_json() for problem in error.problems]}, status=400)
    if isinstance(error, InputError):
        error = exceptions.ValidationError(str(error))
    elif isinstance(error, PageGone):
        error = exceptions.NotFound(str(error))
    elif isinstance(error, Http404):
        error = exceptions.NotFound(_("There is nothing with this id that you may see. Check the id and your token."))
    elif isinstance(error, exceptions.UnsupportedMediaType):
        remedy = _("Send JSON as application/json, as curl --json does, and files as multipart/form-data.")
        error = exceptions.UnsupportedMediaType("", f"{error.detail} {remedy}")
    response = exception_handler(error, context)
    if response is not None:
        detail = error.detail if isinstance(error, exceptions.APIException) else response.data["detail"]
        response.data = {"errors": list(_flatten(detail, ()))}
    return response


def _flatten(detail: Any, path: tuple[str, ...]) -> Iterator[dict[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, path if key == "non_field_errors" else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        error = {"code": getattr(detail, "code", None) or "invalid", "message": storable(str(detail))}
        yield {**error, "field": storable(".".join(path))} if path else error
