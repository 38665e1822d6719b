"""What a request is told while something that MoB depends on is down, full or gone."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.full_disk import is_disk_full
from jobs.races import is_overtaken
from mob.error_pages import refuse, refuse_barely
from mob.mail import MailError
from mob.storage import StoreUnreachable
from repository.files import FileGone

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 5


class ExplainOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, FileGone):
            logger.warning("%s is not in the file store.", exception.filename)
            return refuse(request, 404, "not_found", _("This file is no longer there. Reload the page."))
        if is_overtaken(exception):
            logger.warning("%s %s was overtaken by a deletion: %r", request.method, request.path, exception)
            message = _("Something that this needs has just been deleted. Reload the page, or try again.")
            return refuse(request, *((404, "not_found") if request.method == "GET" else (409, "overtaken")), message)
        if (outage := _outage(exception)) is None:
            return None
        status, code, message = outage
        logger.error("%s: %s", code, str(exception).strip())
        response = refuse_barely(request, status, code, message)
        response["Retry-After"] = _RETRY_SECONDS
        return response


def _outage(error: Exception) -> tuple[int, str, str] | None:
    if is_disk_full(error):
        return 507, "storage_full", _("The server's disk is full, so this was not stored. Tell an admin, then retry.")
    if isinstance(error, OperationalError | InterfaceError):
        return 503, "database_unavailable", _("MoB cannot use its database just now. Try again in a moment.")
    if isinstance(error, StoreUnreachable):
        return 503, "files_unavailable", _("MoB cannot use its file store just now. Try again in a moment.")
    if isinstance(error, MailError):
        return 503, "mail_unavailable", _("The mail could not be sent. Try again in a few minutes, or tell an admin.")
    return None
