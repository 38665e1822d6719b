"""Any source of a page as a snapshot: a URL, an HTML, MHTML or WARC file, or a capture folder."""

import contextlib
import dataclasses
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pageseg.addresses import web_address
from pageseg.capture import missing_parts
from pageseg.capture.browser import Browser
from pageseg.capture.files import origin_of
from pageseg.capture.login import Login
from pageseg.capture.options import DEFAULT_TIMEOUT, MIN_WIDTH, CaptureError, CaptureOptions
from pageseg.capture.origins import Origin
from pageseg.errors import InputError
from pageseg.fetch import owner_guard
from pageseg.formats import folder
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.view import Device, View

__all__ = ["Browser", "CaptureOptions", "load_source", "snapshot_of"]

_URL = re.compile(r"\s*[a-z][a-z0-9+.-]+://|www\.", re.IGNORECASE)


def load_source(
    source: str | Path,
    *,
    width: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    hide: str | Iterable[str] = (),
    keep_cookie_dialogs: bool = False,
    offline: bool = False,
    allow_private_addresses: bool = False,
    device: Device = "desktop",
    dark: bool = False,
    click: str | Iterable[str] = (),
    wait_for: str | None = None,
    login: str | Path | None = None,
    layout_only: bool = False,
    browser: Browser | None = None,
) -> Snapshot:
    """The options are those of `mob capture`. `layout_only` makes no screenshot and no WARC.

    Pass one `browser` for many sources. This reads local files, so never give it a source that a stranger typed.
    """
    options = CaptureOptions(
        width=width,
        layout_only=layout_only,
        guard=owner_guard(offline=offline, allow_private_addresses=allow_private_addresses),
        hide_cookie_dialogs=not keep_cookie_dialogs,
        hide=(hide,) if isinstance(hide, str) else tuple(hide),
        timeout=timeout,
        device=device,
        dark=dark,
        click=(click,) if isinstance(click, str) else tuple(click),
        wait_for=wait_for or "",
        login=Login.read(login) if login else None,
    )
    return snapshot_of(source, options, browser)


def snapshot_of(source: str | Path, options: CaptureOptions, browser: Browser | None = None) -> Snapshot:
    text = str(source)
    path = Path(url2pathname(urlsplit(text).path)) if text.startswith("file://") else Path(text)
    with contextlib.nullcontext(browser) if browser else Browser() as chromium:
        if _URL.match(text) and not text.startswith("file://") and ("://" in text or not path.exists()):
            if options.guard is None:
                raise InputError(_("An address cannot be captured offline. Give a saved file, or allow the network."))
            url = web_address(text)
            return chromium.capture(Origin(url), dataclasses.replace(options, guard=options.guard.for_source(url)))
        if path.is_dir():
            return _load_folder(path, chromium, options)
        origin = _file_origin(path, options)
        return chromium.capture(origin, _as_archived(origin, options))


def _as_archived(origin: Origin, options: CaptureOptions) -> CaptureOptions:
    """MoB's own archive is shown in the window that it was captured in, unless another is asked for."""
    if origin.archive is None or options.width is not None or options.view != View():
        return options
    view = origin.archive.view
    return dataclasses.replace(options, width=origin.archive.width, device=view.device, dark=view.dark)


def _file_origin(path: Path, options: CaptureOptions) -> Origin:
    data = folder.read_file(path, options.limits)
    if data is None:
        raise InputError(
            _("There is no file or folder %(path)r. Check the path, or start an address with https://.")
            % {"path": str(path)}
        )
    return origin_of(data, path.name, path.parent, options.limits)


def _load_folder(path: Path, browser: Browser, options: CaptureOptions) -> Snapshot:
    archive = next((path / name for name in (folder.MHTML, folder.WARC) if (path / name).is_file()), None)
    if not folder.is_page_folder(path) and (archive or (path / folder.HTML).is_file()):
        return browser.capture(_file_origin(archive or path / folder.HTML, options), options)
    stored = folder.read(path, options.limits)
    stored_view = stored.layout.view if stored.layout else View()
    if options.click or options.wait_for or options.view not in (View(), stored_view):
        raise InputError(
            _("A capture folder is frozen as it is. To show the page in another way, give its address, WARC or MHTML.")
        )
    has_layout = stored.layout is not None and not stored.layout.is_bare
    is_whole = has_layout and (options.layout_only or all((stored.screenshot, stored.html, stored.warc)))
    if is_whole or archive is None or stored.width < MIN_WIDTH:
        return stored
    try:
        return missing_parts.complete(stored, _file_origin(archive, options), browser, options)
    except CaptureError as error:
        return dataclasses.replace(
            stored, notes=(_("%(name)s was not rendered. %(error)s") % {"name": archive.name, "error": error},)
        )
