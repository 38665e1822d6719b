"""Web addresses as people type them."""

import re
from urllib.parse import urlsplit

from w3lib.url import safe_url_string

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_LENGTH = 8_000
_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?!\d+(/|$))", re.IGNORECASE)


def web_address(text: str) -> str:
    """The address in ASCII, with `https://` where it has no scheme. Only http and https pass."""
    typed = text.strip()
    if len(typed) > MAX_LENGTH:
        raise InputError(
            _("The address is over %(limit)s characters long. Give a shorter one.") % {"limit": grouped(MAX_LENGTH)}
        )
    try:
        url = safe_url_string(typed if _SCHEME.match(typed) else f"https://{typed.removeprefix('//')}")
        parts = urlsplit(url)
        valid = (
            parts.scheme in ("http", "https") and parts.port != 0 and re.fullmatch(r"[\w.:-]+", parts.hostname or "")
        )
    except ValueError:
        valid = False
    if not valid:
        raise InputError(
            _("%(address)r is not a web address. Give one that starts with http:// or https://.")
            % {"address": typed[:200]}
        )
    return url
