"""POST segmentations."""

import hashlib
import json
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, ensure, user_of
from jobs.request_keys import KeyReused
from pageseg.granularity import GRANULARITIES
from repository.api.idempotency import IDEMPOTENCY_KEY, Conflict
from repository.api.stored_message_field import StoredMessageField
from segmentations import json_fields
from segmentations.extension.parts import UploadWithCaptureSerializer, read_capture, read_segmentation
from segmentations.models import Kind, Segmentation
from segmentations.segmentation_store import Draft
from segmentations.uploads import NamedPage, upload

_MOST_DECLARED = 10


class NamedPageSerializer(serializers.Serializer[Any]):
    url = json_fields.Address()
    title = json_fields.Text(required=False, allow_blank=True, allow_null=True)
    width = json_fields.Number(min_value=1, max_value=settings.MOB_LIMITS.width)
    height = json_fields.Number(min_value=1, max_value=settings.MOB_LIMITS.height)
    collection = json_fields.Text(required=False, allow_blank=True, allow_null=True, max_length=100)
    category = json_fields.Text(required=False, allow_blank=True, allow_null=True, max_length=100)

    def validate(self, attrs: dict[str, Any]) -> NamedPage:
        return NamedPage(**{name: value for name, value in attrs.items() if value})


class AlgorithmSerializer(serializers.Serializer[Any]):
    """A plain string is taken as the name."""

    name = json_fields.Text(max_length=100)
    version = json_fields.Text(max_length=100, allow_blank=True, default="")

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"name": data} if isinstance(data, str) else data)


class UploadSerializer(serializers.Serializer[Any]):
    capture = json_fields.Id(required=False)
    page = NamedPageSerializer(required=False)
    granularity = json_fields.WholeNumber(min_value=GRANULARITIES[0], max_value=GRANULARITIES[-1])
    blocks = json_fields.Blocks()
    algorithm = AlgorithmSerializer(required=False, allow_null=True)
    seconds = json_fields.Number(required=False, allow_null=True, min_value=0, help_text="The time spent on the work.")
    assisted_by = json_fields.AssistedBy(
        required=False,
        allow_null=True,
        max_length=_MOST_DECLARED,
        help_text="The segmenters whose blocks the person started from. It marks their later work on the page too.",
    )
    replaces = json_fields.Id(
        required=False,
        allow_null=True,
        help_text="The caller's earlier segmentation of this page, at any granularity, which then stops counting.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("capture" in attrs) == ("page" in attrs):
            raise serializers.ValidationError({"capture": _("Give either “capture” or “page”, and not both.")})
        if attrs.get("replaces") and attrs.get("algorithm"):
            message = _("An algorithm's blocks cannot replace other work. Leave “replaces” out.")
            raise serializers.ValidationError({"replaces": message})
        if attrs.get("assisted_by") and attrs.get("algorithm"):
            message = _("Only a person's work is assisted. Leave out either “assisted_by” or “algorithm”.")
            raise serializers.ValidationError({"assisted_by": message})
        return attrs


class WarningSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = StoredMessageField()
    block = serializers.IntegerField(required=False)


class ReceiptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    capture = serializers.UUIDField()
    granularity = serializers.IntegerField()
    revision = serializers.IntegerField()
    assisted_by = json_fields.AssistedBy()
    warnings = WarningSerializer(many=True)


def receipt(segmentation: Segmentation) -> dict[str, Any]:
    return {
        "id": segmentation.pk,
        "capture": segmentation.capture_id,
        "granularity": segmentation.granularity,
        "revision": segmentation.revision,
        "assisted_by": segmentation.assisted_by,
        "warnings": segmentation.warnings,
    }


class Uploads(APIView):
    write_action = Action.SEGMENT

    @extend_schema(
        request={"application/json": UploadSerializer, "multipart/form-data": UploadWithCaptureSerializer},
        responses={201: ReceiptSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Stores a segmentation. It supersedes the caller's one of that capture and granularity, and `replaces`."""
        has_capture = request.content_type.lower().startswith("multipart/")
        given = validated(UploadSerializer(data=read_segmentation(request) if has_capture else request.data))
        draft, page, sent = _draft(request, given), given.get("page"), None
        if page:
            # It may add the page.
            ensure(request.user, Action.CAPTURE)
        if has_capture:
            if page is None:
                raise serializers.ValidationError({"page": _("An upload that brings its capture needs “page”.")})
            sent = read_capture(request, page.url, page.width, page.height)
        try:
            segmentation = upload(user_of(request), draft, page or given["capture"], sent)
        except KeyReused as error:
            raise Conflict from error
        return Response(receipt(segmentation), status=201)


def _draft(request: Request, given: dict[str, Any]) -> Draft:
    algorithm = given.get("algorithm") or {}
    if algorithm:
        ensure(request.user, Action.SUBMIT_ALGORITHM)
    key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
    # The time spent grows between retries of the same work.
    work = {name: value for name, value in given.items() if name != "seconds"}
    return Draft(
        blocks=given["blocks"],
        granularity=given["granularity"],
        kind=Kind.ALGORITHM if algorithm else Kind.MANUAL,
        author=user_of(request),
        seconds=given.get("seconds"),
        replaces=given.get("replaces"),
        assisted_by=given.get("assisted_by") or (),
        idempotency_key=_digest(key) if key else "",
        request_digest=_digest(json.dumps(work, default=repr, sort_keys=True)) if key else "",
        **algorithm,
    )


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
