"""What holds for every request and answer."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from jobs.held_files import holding_files
from mob.error_pages import ask_to_wait, is_api, refuse
from mob.large_page_wait import answer_when_ready
from pageseg.errors import InputError
from repository.page_work import NotReady

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    """A view that serves captured HTML sets a policy of its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        return response

    return middleware


def hold_files(get_response: Handler) -> Handler:
    """What a refused upload has stored goes again."""
    return holding_files()(get_response)


def refuse_another_person(get_response: Handler) -> Handler:
    """All tabs share one login, so an editor names the person who opened it. Its work is never another's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meant = unquote(request.META.get("HTTP_MOB_PERSON", ""))
        if meant and request.user.is_authenticated and request.user.get_username() != meant:
            message = _("This editor was opened by %(meant)s, but %(other)s is logged in now. Log in as %(meant)s.")
            return refuse(
                request, 409, "other_person", message % {"meant": meant, "other": request.user.get_username()}
            )
        return get_response(request)

    return middleware


class RefuseBadInput:
    """Turns away oversize bodies and NUL characters before any view, and shows a view's InputError."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length, limit = request.META.get("CONTENT_LENGTH") or "0", settings.MOB_LIMITS.upload_bytes
        if length.isdecimal() and int(length) > limit:
            message = _("The body is larger than %(limit)s bytes. Send less at a time.") % {"limit": f"{limit:,}"}
            return refuse(request, 413, "too_large", message)
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            return refuse(request, 411, "length_required", _("The body's length is missing. Send Content-Length."))
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refuse(request, 400, "invalid", _("The address holds a NUL character. Remove it."))
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> HttpResponse | None:
        """The API reads its bodies after it knows the caller, and its fields refuse NUL themselves."""
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        if any("\0" in text for name, values in request.POST.lists() for text in (name, *values)):
            return refuse(request, 400, "invalid", _("The form holds a NUL character. Remove it."))
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, NotReady):
            return (is_api(request) and answer_when_ready(request)) or ask_to_wait(request, str(exception))
        return refuse(request, 400, "invalid", str(exception)) if isinstance(exception, InputError) else None
