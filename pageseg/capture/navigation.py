"""Opening an address, and saying why it gives no page."""

from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Response
from playwright.async_api import TimeoutError as PlaywrightTimeout

from pageseg.capture.options import CaptureError
from pageseg.capture.traffic import Traffic
from pageseg.fetch.guard import FetchError
from pageseg.fetch.proxy import GuardedProxy
from pageseg.files.archive import HTML_TYPES
from pageseg.translation import gettext as _


async def open_page(page: Page, url: str, traffic: Traffic, proxy: GuardedProxy, timeout: float) -> None:
    """Returns once the document starts to arrive."""
    try:
        await page.goto(url, wait_until="commit", timeout=timeout * 1000)
    except PlaywrightTimeout as error:
        raise CaptureError(
            _("%(host)s did not answer within %(seconds)g s. Try again later.")
            % {"host": _host(url), "seconds": timeout}
        ) from error
    except Error as error:
        if traffic.document and not 300 <= traffic.document.status < 400:
            check_answer(traffic.document)
        if "Download is starting" in error.message:
            raise _not_a_page(_("a download")) from error
        last = traffic.destination or url
        raise failure_at(last, proxy) or _unreachable(last, error) from error
    if traffic.document:
        check_answer(traffic.document)


def failure_at(url: str, proxy: GuardedProxy) -> FetchError | None:
    return proxy.failures.get(_host(url))


def check_answer(response: Response) -> None:
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    if response.status >= 400:
        raise CaptureError(
            _(
                "%(host)s answered with HTTP status %(status)s. Check the address. "
                "If the page needs a login, use the extension or `mob capture --login`, or capture a saved file."
            )
            % {"host": _host(response.url), "status": response.status}
        )
    if media_type and media_type not in HTML_TYPES:
        kind = (
            _("a PDF")
            if media_type == "application/pdf"
            else _("a file of type %(media_type)s") % {"media_type": media_type}
        )
        raise _not_a_page(kind)


def _not_a_page(kind: str) -> CaptureError:
    return CaptureError(
        _("The address leads to %(kind)s, not to a web page. Give the address of an HTML page.") % {"kind": kind}
    )


def _unreachable(url: str, error: Error) -> CaptureError:
    code = error.message.partition("net::")[2].partition(" ")[0].strip() or error.message.partition("\n")[0]
    if "CERT" in code or "SSL" in code:
        return CaptureError(
            _("%(host)s has no valid certificate (%(code)s). Try http://, or capture a saved file.")
            % {"host": _host(url), "code": code}
        )
    return CaptureError(
        _("The page could not be loaded (%(code)s). Check the address, or try again later.") % {"code": code}
    )


def _host(url: str) -> str:
    return urlsplit(url).hostname or url
