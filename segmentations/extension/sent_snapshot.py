"""Turning what the extension sent into a snapshot with a WARC."""

import io

from django.conf import settings
from django.utils.translation import gettext as _
from warcio.warcwriter import WARCWriter

from pageseg.dom.node_limit import cut_to_limit
from pageseg.files import warc
from pageseg.files.archive import UTF8_HTML, Archive, Resource, ascii_address
from pageseg.snapshot import Snapshot
from pageseg.translation import grouped
from segmentations.extension.parts import SentCapture

_NAMED_IN_NOTE = 3


def snapshot_of(sent: SentCapture, title: str) -> Snapshot:
    layout = sent.layout
    html, cut_notes = cut_to_limit(sent.html, settings.MOB_LIMITS.nodes) if sent.html else (sent.html, [])
    return Snapshot(
        layout.width,
        layout.height,
        layout.url,
        title,
        screenshot=sent.screenshot,
        layout=layout,
        html=html,
        warc=_archive(sent, html) if html else None,
        notes=(*_notes(sent), *cut_notes),
    )


def _archive(sent: SentCapture, html: str) -> bytes:
    url = sent.layout.url
    # The page as its server sent it may hold form values, so the rendered page stands in for it.
    page = Resource(url, html.encode(), UTF8_HTML)
    archive = warc.write(Archive(url, (page, *sent.resources), html))
    return archive + _unread_record(url, sent.unread) if sent.unread else archive


def _unread_record(url: str, unread: tuple[str, ...]) -> bytes:
    fields = "".join(f"unread: {ascii_address(address)}\r\n" for address in unread).encode()
    output = io.BytesIO()
    writer = WARCWriter(output, warc_version="1.1")
    record = writer.create_warc_record(
        ascii_address(url), "metadata", io.BytesIO(fields), len(fields), "application/warc-fields"
    )
    writer.write_record(record)
    return output.getvalue()


def _notes(sent: SentCapture) -> list[str]:
    notes = []
    if sent.loading:
        notes.append(_("The page was still loading, and was captured as it stood."))
    if sent.endless:
        notes.append(
            _("The page kept growing as it was scrolled. The capture stops at %(height)s px.")
            % {"height": grouped(sent.layout.height)}
        )
    elif sent.full_height > sent.layout.height:
        notes.append(
            _("The page is %(full_height)s px tall, and was cut at %(height)s px.")
            % {"full_height": grouped(sent.full_height), "height": grouped(sent.layout.height)}
        )
    if sent.truncated:
        notes.append(
            _("The page has too many nodes. Its layout stops after %(count)s.")
            % {"count": grouped(len(sent.layout.nodes))}
        )
    if sent.moving:
        notes.append(
            _("Parts of the page kept moving while it was photographed, so some boxes may not fit the screenshot.")
        )
    if sent.fleeting:
        notes.append(_("The page removes or hides some of its content as it is scrolled. The capture lacks it."))
    if sent.unread:
        some = ", ".join(address[:120] for address in sent.unread[:_NAMED_IN_NOTE])
        notes.append(
            _(
                "The extension could not read %(count)s of the page's resources, such as %(examples)s. "
                "The archive lists them."
            )
            % {"count": grouped(len(sent.unread)), "examples": some}
        )
    return notes
