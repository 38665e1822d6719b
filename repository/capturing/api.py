from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from pageseg.capture.options import MIN_WIDTH, CaptureOptions
from pageseg.errors import InputError
from pageseg.view import DEVICES
from repository.api.captures import CaptureSerializer, serve_part
from repository.api.idempotency import IDEMPOTENCY_KEY, once_for_key
from repository.api.known_fields import KnownFieldsSerializer
from repository.capturing import capture_order
from repository.capturing.controls import Controls
from repository.capturing.selectors import validate_selector
from repository.collections import find_category
from repository.destinations import find_destination
from repository.models import Capture, Collection
from repository.models.collections import OWN_PLACE
from repository.visibility import awaited_captures, capture_or_404

_NO_SUCH_DEVICE = gettext_lazy("Choose desktop, tablet or phone.")
_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]})
class Selectors(serializers.ListField):
    child = serializers.CharField(allow_blank=True, validators=[validate_selector])

    def to_internal_value(self, data: Any) -> list[str]:
        return list(filter(None, super().to_internal_value([data] if isinstance(data, str) else data)))


class NewCaptureSerializer(KnownFieldsSerializer):
    url = serializers.CharField(required=False, help_text="The page to capture. With a file, the file's address.")
    file = serializers.FileField(
        required=False,
        allow_empty_file=True,
        help_text="An HTML, MHTML, WARC, ARC or WACZ file, plain or packed with gzip or zstd.",
    )
    collection = serializers.CharField(
        default=Collection.DEFAULT_SLUG,
        help_text=f"A collection's slug, or `{OWN_PLACE}` for the caller's private place.",
    )
    category = serializers.CharField(required=False)
    keep_cookie_dialogs = serializers.BooleanField(default=False)
    device = serializers.ChoiceField(DEVICES, error_messages={"invalid_choice": _NO_SUCH_DEVICE}, **_OPTIONAL)
    width = serializers.IntegerField(
        help_text=f"The window's, from {MIN_WIDTH} px. With none, the collection's or the device's own.", **_OPTIONAL
    )
    dark = serializers.BooleanField(default=False, help_text="Ask the page for its dark colour scheme.")
    click = Selectors(help_text="CSS selectors of elements to click, in this order.", **_OPTIONAL)
    wait_for = serializers.CharField(
        allow_blank=True,
        validators=[validate_selector],
        help_text="The CSS selector of an element that must show, after the clicks.",
        **_OPTIONAL,
    )

    def validate_width(self, width: int | None) -> int | None:
        try:
            CaptureOptions(width=width, limits=settings.MOB_LIMITS)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from error
        return width

    def order(self, request: Request) -> capture_order.Order:
        asked = self.validated_data
        collection = find_destination(user_of(request), asked["collection"])
        if collection is None:
            message = _("There is no such collection that you may see. Check its slug, or ask to be made a member.")
            raise serializers.ValidationError({"collection": message}, "not_found")
        category = find_category(collection, asked["category"]) if "category" in asked else None
        if "category" in asked and category is None:
            message = _("The collection has no such category. Choose one of its own, or ask an admin to add it.")
            raise serializers.ValidationError({"category": message}, "not_found")
        controls = Controls.among({**asked, "hide_cookie_dialogs": not asked["keep_cookie_dialogs"]})
        return capture_order.Order(user_of(request), collection, category, controls)


class Captures(APIView):
    write_action = Action.CAPTURE

    @extend_schema(request=NewCaptureSerializer, responses={202: CaptureSerializer}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Captures a page in the background. Read the capture until its status is no longer `pending`.

        Asking again for one that is pending or has failed gives the same capture. Of a file with several pages, this is
        the first. The others are added too, and its `notes` say how many.
        """
        asked = NewCaptureSerializer(data=request.data)
        given = validated(asked)
        url, file = given.get("url", ""), given.get("file")
        if not url and file is None:
            raise serializers.ValidationError({"url": _("Give a url, or send a file as multipart.")}, "required")
        order = asked.order(request)

        def start() -> Capture:
            if isinstance(file, UploadedFile):
                return capture_order.order_file(order, file.read(), file.name or "", url)
            return capture_order.order_address(order, url)

        in_collection = awaited_captures(request.user).filter(page__collection=order.collection)
        capture = once_for_key(request, capture_order.CAPTURE_JOB, in_collection, start)
        return Response(CaptureSerializer(capture).data, status.HTTP_202_ACCEPTED)


class Retry(APIView):
    write_action = Action.CAPTURE

    @extend_schema(request=None, responses={202: CaptureSerializer})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Tries a failed capture again. Any other stays as it is."""
        capture = capture_or_404(request.user, capture_id)
        capture_order.retry(capture, user_of(request))
        return Response(CaptureSerializer(capture).data, status.HTTP_202_ACCEPTED)


class Warc(APIView):
    """The archive of the page and its resources."""

    @extend_schema(responses={(200, "application/warc"): OpenApiTypes.BINARY})
    def get(self, request: Request, capture_id: UUID) -> HttpResponseBase:
        return serve_part(request, capture_id, "warc", "application/warc", f"{capture_id}.warc.gz")


class Html(APIView):
    @extend_schema(responses={(200, "text/html"): OpenApiTypes.BINARY})
    def get(self, request: Request, capture_id: UUID) -> HttpResponseBase:
        """The page after its scripts ran, as a download."""
        response = serve_part(request, capture_id, "html", "text/html; charset=utf-8", f"{capture_id}.html")
        response["Content-Security-Policy"] = "sandbox; default-src 'none'"
        return response
