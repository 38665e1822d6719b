"""Reading and checking the parts of a multipart upload. Nothing here stores or fetches anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from pageseg.errors import InputError
from pageseg.files.archive import Resource
from pageseg.formats import layout_json
from pageseg.formats.folder import png_size
from pageseg.formats.json_text import parse_json
from pageseg.layout import Layout
from pageseg.png_bands import bands
from pageseg.rules import Problem, Refusal
from segmentations import json_fields

MOST_RESOURCES = 5_000
MOST_PIXELS = 400_000_000
_BAND_PIXELS = 4_000_000
_LONGEST_ADDRESS = 8_000


class ListedResourceSerializer(serializers.Serializer[Any]):
    url = serializers.RegexField(r"^https?://[^/\s]", max_length=_LONGEST_ADDRESS)
    content_type = json_fields.Text(max_length=200, allow_blank=True, default="")
    size = json_fields.WholeNumber(min_value=0)


class ArchiveListSerializer(serializers.Serializer[Any]):
    resources = serializers.ListField(child=ListedResourceSerializer(), max_length=MOST_RESOURCES, default=list)
    unread = serializers.ListField(
        child=json_fields.Text(max_length=_LONGEST_ADDRESS), max_length=MOST_RESOURCES, default=list
    )
    full_height = json_fields.WholeNumber(min_value=0, default=0)
    truncated = serializers.BooleanField(default=False)
    endless = serializers.BooleanField(default=False)
    loading = serializers.BooleanField(default=False)
    moving = serializers.BooleanField(default=False)
    fleeting = serializers.BooleanField(default=False)


class UploadWithCaptureSerializer(serializers.Serializer[Any]):
    """What the extension sends."""

    segmentation = serializers.CharField(help_text="The JSON form of this call's body, with `page`.")
    layout = serializers.FileField(help_text="layout.json, of the size that `page` gives.")
    screenshot = serializers.FileField(required=False, help_text="A PNG of the layout's size.")
    html = serializers.FileField(required=False, help_text="The rendered page, in UTF-8.")
    archive = serializers.FileField(
        required=False,
        help_text='JSON: {"resources": [{"url", "content_type", "size"}], "unread": [URL], "full_height", '
        '"truncated", "endless", "loading", "moving", "fleeting"}',
    )
    resources = serializers.FileField(required=False, help_text="The listed resources' bytes, one after another.")


@dataclass(frozen=True)
class SentCapture:
    layout: Layout
    screenshot: bytes | None
    html: str | None
    resources: tuple[Resource, ...]
    unread: tuple[str, ...]
    """The addresses that the extension could not read."""
    full_height: int
    truncated: bool
    """Whether the layout stops before the page's last node."""
    endless: bool
    loading: bool
    moving: bool
    """Whether boxes moved while the screenshot was taken."""
    fleeting: bool
    """Whether content that the page had shown is missing."""


def read_segmentation(request: Request) -> Any:
    with _part(request, "segmentation", required=True) as data:
        return parse_json(data, _("The part “segmentation”"))


def read_capture(request: Request, url: str, width: float, height: float) -> SentCapture:
    with _part(request, "layout", required=True) as data:
        layout = replace(layout_json.read(data, settings.MOB_LIMITS), url=url)
        if (layout.width, layout.height) != (round(width), round(height)):
            raise InputError(_("The layout and “page” differ in size. Give both the same width and height."))
    with _part(request, "screenshot") as screenshot:
        if screenshot:
            _check_screenshot(screenshot, layout)
    with _part(request, "html") as data:
        try:
            html = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(_("The part “html” is not in UTF-8. Send it in that encoding.")) from error
    with _part(request, "archive") as data:
        form = ArchiveListSerializer(data=parse_json(data or "{}", _("The part “archive”")))
        if not form.is_valid():
            raise serializers.ValidationError({"archive": form.errors})
        listed = form.validated_data
    with _part(request, "resources") as data:
        if len(data) != sum(item["size"] for item in listed["resources"]):
            raise InputError(_("The resources do not have the sizes that “archive” lists. Send the page again."))
        resources, start = [], 0
        for item in listed["resources"]:
            resources.append(Resource(item["url"], data[start : start + item["size"]], item["content_type"]))
            start += item["size"]
    told = {**listed, "resources": tuple(resources), "unread": tuple(listed["unread"])}
    return SentCapture(layout, screenshot or None, html or None, **told)


@contextmanager
def _part(request: Request, name: str, *, required: bool = False) -> Iterator[bytes]:
    """A file's or a field's bytes. An error in reading them names the part."""
    part = request.FILES.get(name) or request.POST.get(name, "")
    data = part.encode(errors="replace") if isinstance(part, str) else part.read()
    if required and not data:
        message = _("The part “%(name)s” is missing. Add it, or send the segmentation alone as JSON.") % {"name": name}
        raise Refusal(Problem("required", message, field=name))
    try:
        yield data
    except InputError as error:
        raise Refusal(Problem("invalid", str(error), field=name)) from error


def _check_screenshot(png: bytes, layout: Layout) -> None:
    width, height = png_size(png, _("The screenshot"))
    if (width, height) != (layout.width, layout.height):
        sizes = {"width": width, "height": height, "page_width": layout.width, "page_height": layout.height}
        message = _(
            "The screenshot is %(width)s × %(height)s px and the page is %(page_width)s × %(page_height)s. "
            "Give it one pixel for each CSS pixel."
        )
        raise InputError(message % sizes)
    if width * height > MOST_PIXELS:
        raise InputError(_("The screenshot has over 400 million pixels. Make the window narrower."))
    # Only such a picture can be decoded a band at a time, in little memory.
    if png[24:25] != b"\x08" or png[28:29] != b"\x00":
        raise InputError(_("Save the screenshot as a PNG with 8 bits a channel and no interlacing."))
    for _band in bands(png, max(1, _BAND_PIXELS // width)):
        pass
