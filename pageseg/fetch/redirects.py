"""Following redirects, one request at a time."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urljoin

from w3lib.url import safe_url_string

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.fetch.guard import FetchError
from pageseg.fetch.request import Fetched, Post
from pageseg.translation import gettext as _

MAX_REDIRECTS = 10
_REPOSTING_STATUSES = (307, 308)


class BadRedirect(FetchError):
    """A redirect that leads nowhere."""


def follow(url: str, send: Callable[[str, Post | None], Fetched], post: Post | None = None) -> Fetched:
    """The first answer that is no redirect. `send` makes each request."""
    redirects: list[Fetched] = []
    while (answer := send(url, post)).location:
        redirects.append(answer)
        if len(redirects) > MAX_REDIRECTS:
            raise BadRedirect(
                _("%(url)s redirects more than %(limit)s times. Give the address that it should end at.")
                % {"url": url, "limit": MAX_REDIRECTS}
            )
        url, post = target_of(answer), post if answer.status in _REPOSTING_STATUSES else None
    return replace(answer, redirects=tuple(redirects)) if redirects else answer


def target_of(redirect: Fetched) -> str:
    try:
        # Latin-1 gives back the header's bytes, whatever encoding the server wrote the address in.
        return web_address(urljoin(redirect.url, safe_url_string(redirect.location.encode("latin-1"))))
    except InputError as error:
        raise BadRedirect(str(error)) from error
    except ValueError as error:
        raise BadRedirect(
            _("%(url)s redirects to a malformed address. Give the address that it should end at.")
            % {"url": redirect.url}
        ) from error
