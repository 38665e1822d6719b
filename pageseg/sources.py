"""Any source of a page as a snapshot: an address, a file of any form that `pageseg.files` reads, or a folder."""

import contextlib
import dataclasses
from collections.abc import Iterable
from pathlib import Path

from pageseg.capture import missing_parts
from pageseg.capture.browser import Browser
from pageseg.capture.login import Login
from pageseg.capture.options import DEFAULT_TIMEOUT, MIN_WIDTH, CaptureError, CaptureOptions
from pageseg.capture.origins import Origin, of_page
from pageseg.errors import InputError
from pageseg.fetch import owner_guard
from pageseg.files.folder_walk import HTML, MHTML, WARC
from pageseg.files.page_read import FilePage, first_page, is_address, path_of, read_pages
from pageseg.formats import folder
from pageseg.snapshot import Snapshot
from pageseg.translation import gettext as _
from pageseg.view import Device, View

__all__ = ["Browser", "CaptureOptions", "load_source", "snapshot_of", "snapshot_of_page"]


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
    """Of a source with several pages, the first."""
    path = path_of(str(source))
    if not is_address(str(source)) and (folder.is_page_folder(path) or _saved_page(path)):
        return snapshot_of_page(FilePage(str(source), b"", form="folder", folder=path), options, browser)
    return snapshot_of_page(_first_page(source, options), options, browser)


def snapshot_of_page(page: FilePage, options: CaptureOptions, browser: Browser | None = None) -> Snapshot:
    """The page's notes come first in the snapshot's."""
    with contextlib.nullcontext(browser) if browser else Browser() as chromium:
        if page.form == "folder" and page.folder:
            snapshot = _load_folder(page.folder, chromium, options)
        else:
            if page.form == "address" and options.guard:
                options = dataclasses.replace(options, guard=page.guard or options.guard.for_source(page.url))
            origin = of_page(page)
            snapshot = chromium.capture(origin, _as_archived(origin, options))
    return dataclasses.replace(snapshot, notes=(*page.notes, *snapshot.notes))


def _first_page(source: str | Path, options: CaptureOptions) -> FilePage:
    skips: list[tuple[str, str]] = []
    pages = read_pages(
        [source], lambda *skip: skips.append(skip), limits=options.limits, guard=options.guard, fetch=False
    )
    return first_page(pages, skips)


def _as_archived(origin: Origin, options: CaptureOptions) -> CaptureOptions:
    """MoB's own archive is shown in the window that it was captured in, unless another is asked for."""
    if origin.archive is None or options.width is not None or options.view != View():
        return options
    view = origin.archive.view
    return dataclasses.replace(options, width=origin.archive.width, device=view.device, dark=view.dark)


def _saved_page(path: Path, names: tuple[str, ...] = (MHTML, WARC, HTML)) -> Path | None:
    return next((path / name for name in names if (path / name).is_file()), None)


def _load_folder(path: Path, browser: Browser, options: CaptureOptions) -> Snapshot:
    archive = _saved_page(path, (MHTML, WARC))
    if not folder.is_page_folder(path) and (saved := _saved_page(path)):
        return browser.capture(of_page(_first_page(saved, options)), options)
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
        return missing_parts.complete(stored, of_page(_first_page(archive, options)), browser, options)
    except CaptureError as error:
        return dataclasses.replace(
            stored, notes=(_("%(name)s was not rendered. %(error)s") % {"name": archive.name, "error": error},)
        )
