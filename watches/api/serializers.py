from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from repository.api.known_fields import KnownFieldsSerializer
from repository.api.stored_message_field import StoredMessageField
from watches.limits import SHORTEST_INTERVAL_MINUTES
from watches.models import Check, Notice, Watch, WatchedPage

_OF_SUBJECT = ("page", "url", "collection", "focus")


class WatchSettingsSerializer(KnownFieldsSerializer):
    interval_minutes = serializers.IntegerField(
        required=False, help_text=f"From {SHORTEST_INTERVAL_MINUTES} minutes to a year. A day at first."
    )
    threshold = serializers.FloatField(required=False, help_text="The least importance that is kept, from 0 to 1.")
    sends_mail = serializers.BooleanField(default=True)
    focus = serializers.JSONField(required=False, help_text='`{"watched": [...], "ignored": [...]}`: labels or marks.')


class NewWatchSerializer(WatchSettingsSerializer):
    capture = serializers.UUIDField(required=False, help_text="Watches its page, in its view.")
    collection = serializers.CharField(required=False, help_text="A slug, in place of `capture`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("capture" in attrs) == ("collection" in attrs):
            raise serializers.ValidationError(_("A watch is of one thing. Give either “capture” or “collection”."))
        return attrs


class WatchChangeSerializer(WatchSettingsSerializer):
    paused = serializers.BooleanField(required=False, help_text="False also resumes a watch that has stopped.")


class WatchSerializer(serializers.ModelSerializer[Watch]):
    """`page`, `url`, `collection` and `focus` are null where you no longer see what it watches."""

    page = serializers.UUIDField(source="page_id", allow_null=True)
    url = serializers.CharField(source="page.url", allow_null=True)
    collection = serializers.CharField(source="collection.slug", allow_null=True)
    focus = serializers.JSONField(allow_null=True)
    stop_reason = StoredMessageField(allow_blank=True)

    class Meta:
        model = Watch
        fields = ["id", *_OF_SUBJECT, "device", "dark", "interval_minutes", "threshold", "sends_mail"]
        fields += ["state", "stop_reason", "is_full", "created_at"]
        validators = ()

    def to_representation(self, instance: Watch) -> dict[str, Any]:
        return super().to_representation(instance) | ({} if instance.is_in_sight else dict.fromkeys(_OF_SUBJECT))


class WatchedPageSerializer(serializers.ModelSerializer[WatchedPage]):
    url = serializers.CharField(source="page.url")
    next_check_at = serializers.DateTimeField(source="due_at", allow_null=True)
    outcome = serializers.CharField(allow_blank=True, help_text="Of its latest check.")
    trouble = serializers.CharField(allow_blank=True, help_text="The outcome, while the page cannot be compared.")

    class Meta:
        model = WatchedPage
        fields = ["page", "url", "device", "dark", "baseline", "next_check_at", "checked_at", "outcome", "trouble"]


class CheckSerializer(serializers.ModelSerializer[Check]):
    page = serializers.UUIDField(source="watched.page_id")
    reason = StoredMessageField(allow_blank=True)

    class Meta:
        model = Check
        fields = ["id", "page", "created_at", "outcome", "importance", "reason", "baseline", "capture"]


class QuotedChangeSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`inserted`, `deleted`, `updated` or `moved`.")
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    importance = serializers.FloatField()
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    kind = serializers.CharField()
    url = serializers.CharField(source="page.url", allow_null=True)
    reason = StoredMessageField(allow_blank=True)
    changes = QuotedChangeSerializer(many=True, help_text="The most important of `change_count`.")

    class Meta:
        model = Notice
        fields = ["id", "watch", "kind", "created_at", "page", "url", "reason"]
        fields += ["old", "new", "importance", "change_count", "changes"]


class PageFilterSerializer(serializers.Serializer[Any]):
    page = serializers.UUIDField(required=False)


class NoticeFilterSerializer(PageFilterSerializer):
    watch = serializers.UUIDField(required=False)


class WatchFeedSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Whoever has it reads your notices.")
