"""Errors as a page for people, and in the API's shape for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from repository.visibility import PageGone


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith(("/api/", "/_allauth/")) and not is_followed_link(request)


def is_followed_link(request: HttpRequest) -> bool:
    """Pages link to the API's downloads, and a person whose download fails needs a page. Only browsers ask so."""
    wants_page = request.headers.get("Accept", "").startswith("text/html,application/xhtml+xml")
    return wants_page and request.method == "GET" and "Authorization" not in request.headers


def refuse(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"errors": [{"code": code, "message": message}]}, status=status)
    titles = {202: _("Working on a large page"), 403: _("Not allowed"), 404: _("Not found")}
    context = {"title": titles.get(status, _("That did not work")), "message": message}
    return render(request, "error.html", context, status=status)


def refuse_barely(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    """Without the full page, which needs the request's host, and asks the database who is logged in."""
    if is_api(request):
        return refuse(request, status, code, message)
    return HttpResponse(render_to_string("bare_error.html", {"message": message}), status=status)


def ask_to_wait(request: HttpRequest, message: str) -> HttpResponse:
    """A browser asks again by itself."""
    response = refuse(request, 202, "not_ready", message)
    response["Retry-After"] = response["Refresh"] = "2"
    response["Cache-Control"] = "no-store"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The request is malformed, or names a host other than MOB_URL. Check the address and the form.")
    return refuse_barely(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, "forbidden", str(exception) or _("Your role does not allow this. Ask an admin."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address that you may see. Check the address, or log in.")
    if request.path_info.startswith("/api/v1/") and request.path_info.endswith("/"):
        message = _("No route of the API ends in a slash. /api/v1/docs lists them all.")
    return refuse(request, 404, "not_found", str(exception) if isinstance(exception, PageGone) else message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, 403, "csrf", _("The form has expired. Go back, reload the page and send it again."))


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse_barely(request, 500, "server_error", _("MoB failed, and has logged why. Try again in a moment."))
