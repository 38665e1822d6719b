"""Drafts and sent work, in the shapes of static/editor/types.js."""

from contextlib import suppress
from typing import Any

from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from rest_framework import serializers

from pageseg.granularity import GRANULARITIES
from segmentations import json_fields
from segmentations.editor.drafts import MOST_DRAFTS
from segmentations.editor.models import EditorDraft
from segmentations.models import Segmentation

NAME_PATTERN = r"\A[A-Za-z0-9-]{1,64}\Z"
_LEVEL: dict[str, Any] = {"min_value": GRANULARITIES[0], "max_value": GRANULARITIES[-1]}
_VERSION: dict[str, Any] = {"min_value": 1, "max_value": 2**31 - 1}


class Name(serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        super().__init__(NAME_PATTERN, trim_whitespace=False, **options)


class Versions(serializers.DictField):
    """A version for each of some sittings."""

    child = json_fields.WholeNumber(**_VERSION)

    def to_internal_value(self, data: Any) -> dict[str, int]:
        # The keys come first, because an error in a value repeats its key.
        if isinstance(data, dict):
            serializers.ListField(child=Name(), max_length=MOST_DRAFTS).run_validation(list(data))
        return super().to_internal_value(data)


class DraftBlocks(json_fields.Blocks):
    """They need not meet the rules yet. The editor draws only rectangles."""

    def to_internal_value(self, data: Any) -> Any:
        names = ("x", "y", "width", "height", "label")
        return [{name: getattr(block, name) for name in names} for block in super().to_internal_value(data)]

    def to_representation(self, value: Any) -> Any:
        return value


class ReplacedWorkSerializer(serializers.Serializer[Any]):
    id = Name(required=False)
    granularity = json_fields.WholeNumber(**_LEVEL)


class AttemptSerializer(serializers.Serializer[Any]):
    key = Name()
    seconds = json_fields.Number(min_value=0)
    replaces = ReplacedWorkSerializer(required=False, allow_null=True)


class DraftSerializer(serializers.Serializer[EditorDraft]):
    sitting = Name(help_text="Chosen by the editor each time that it opens.")
    version = json_fields.WholeNumber(**_VERSION, help_text="Grows with each edit of the sitting.")
    covers = Versions(default=dict, help_text="The drafts that this one takes the place of: {SITTING: VERSION}.")
    name = Name(default="", allow_blank=True, help_text="Keeps a review's drafts apart from the person's own.")
    path = json_fields.Text(default="", allow_blank=True, max_length=200, write_only=True)
    granularity = json_fields.WholeNumber(**_LEVEL)
    blocks = DraftBlocks()
    time = serializers.DateTimeField(source="edited_at", default=None, allow_null=True)
    seconds = json_fields.Number(source="notes.seconds", min_value=0, default=0)
    attempt = AttemptSerializer(source="notes.attempt", default=None, allow_null=True)
    revises = json_fields.WholeNumber(source="notes.revises", **_LEVEL, default=None, allow_null=True)
    addsLevel = serializers.BooleanField(source="notes.adds_level", default=False)
    seen = serializers.ListField(source="notes.seen", child=Name(), max_length=MOST_DRAFTS, default=list)
    tried = Name(source="notes.tried", default=None, allow_null=True)

    def validate_path(self, path: str) -> str:
        """My work links to it."""
        with suppress(Resolver404):
            if not path or resolve(path).kwargs.get("capture_id") == self.context["capture"].pk:
                return path
        raise serializers.ValidationError(_("Give the path of this capture's editor, or leave it out."))


class SentWorkSerializer(serializers.ModelSerializer[Segmentation]):
    blocks = DraftBlocks()
    time = serializers.DateTimeField(source="created_at")

    class Meta:
        model = Segmentation
        fields = ["id", "granularity", "blocks", "time"]


class KeptWorkSerializer(serializers.Serializer[Any]):
    drafts = DraftSerializer(many=True)
    sent = SentWorkSerializer(many=True, help_text="The caller's newest revision at each granularity, newest first.")


class DraftQuery(serializers.Serializer[Any]):
    name = Name(default="", allow_blank=True)


class DiscardSerializer(serializers.Serializer[Any]):
    versions = Versions(help_text="{SITTING: VERSION}. A draft with a later version stays.")
