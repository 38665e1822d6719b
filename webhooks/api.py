"""The caller's webhooks and their deliveries."""

import json
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, user_of
from repository.api.known_fields import KnownFieldsSerializer
from webhooks import manual_deliveries, webhook_write
from webhooks.events import EVENTS
from webhooks.models import LONGEST_ADDRESS, Delivery, Webhook
from webhooks.visibility import delivery_or_404, listed_deliveries, own_webhooks, visible_body, webhook_or_404


class NewWebhookSerializer(KnownFieldsSerializer):
    url = serializers.CharField(max_length=LONGEST_ADDRESS)
    events = serializers.ListField(child=serializers.CharField(), help_text="Names from `webhook-events`.")
    collection = serializers.CharField(
        required=False, allow_null=True, allow_blank=True, help_text="A slug. Null stands for all that you may see."
    )


class WebhookChangeSerializer(NewWebhookSerializer):
    paused = serializers.BooleanField(required=False)


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    events = serializers.ListField(child=serializers.CharField())
    collection = serializers.CharField(source="collection_slug", allow_null=True)
    paused = serializers.BooleanField(source="is_paused")

    class Meta:
        model = Webhook
        fields = ["id", "url", "events", "collection", "secret", "paused", "status"]
        fields += ["failing_since", "missed", "created_at"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    next_try_at = serializers.DateTimeField(allow_null=True)
    message = serializers.CharField(source="get_problem_display", help_text="The problem in words.")

    class Meta:
        model = Delivery
        fields = ["id", "event", "result", "tries", "http_status", "problem", "message"]
        fields += ["created_at", "tried_at", "next_try_at"]


class DeliveryWithBodySerializer(DeliverySerializer):
    body = serializers.JSONField(allow_null=True, help_text="Null where you may no longer see what it tells of.")

    class Meta(DeliverySerializer.Meta):
        fields = [*DeliverySerializer.Meta.fields, "body"]


class WebhookEventSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()


@method_decorator(never_cache, name="dispatch")
class _Own(APIView):
    read_action = write_action = Action.MANAGE_OWN_ACCOUNT


class Events(APIView):
    """The events to which a webhook can listen."""

    read_action = Action.READ

    @extend_schema(responses=WebhookEventSerializer(many=True), tags=["me"])
    def get(self, request: Request) -> Response:
        return Response([WebhookEventSerializer(EVENTS[name]).data for name in sorted(EVENTS)])


class Webhooks(_Own, generics.ListAPIView[Webhook]):
    """The caller's webhooks. Adding the very same again gives the first."""

    serializer_class = WebhookSerializer
    queryset = Webhook.objects.none()

    def get_queryset(self) -> QuerySet[Webhook]:
        return own_webhooks(user_of(self.request))

    @extend_schema(request=NewWebhookSerializer, responses={201: WebhookSerializer})
    def post(self, request: Request) -> Response:
        added = webhook_write.add_webhook(user_of(request), **validated(NewWebhookSerializer(data=request.data)))
        return Response(WebhookSerializer(added).data, status=201)


class WebhookDetail(_Own):
    """One webhook. A `PATCH` changes only what it names."""

    @extend_schema(responses=WebhookSerializer)
    def get(self, request: Request, webhook_id: UUID) -> Response:
        return Response(WebhookSerializer(webhook_or_404(user_of(request), webhook_id)).data)

    @extend_schema(request=WebhookChangeSerializer, responses=WebhookSerializer)
    def patch(self, request: Request, webhook_id: UUID) -> Response:
        found = webhook_or_404(user_of(request), webhook_id)
        changes = validated(WebhookChangeSerializer(data=request.data, partial=True))
        return Response(WebhookSerializer(webhook_write.change_webhook(found, changes)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, webhook_id: UUID) -> Response:
        webhook_write.delete_webhook(webhook_or_404(user_of(request), webhook_id))
        return Response(status=204)


class Secret(_Own):
    """Replaces the secret. Every try from now on is signed with the new one."""

    @extend_schema(request=None, responses=WebhookSerializer)
    def post(self, request: Request, webhook_id: UUID) -> Response:
        changed = webhook_write.replace_secret(webhook_or_404(user_of(request), webhook_id))
        return Response(WebhookSerializer(changed).data)


class TestDelivery(_Own):
    """Sends a `webhook.test`, which is tried once."""

    @extend_schema(request=None, responses={202: DeliverySerializer})
    def post(self, request: Request, webhook_id: UUID) -> Response:
        queued = manual_deliveries.send_test(webhook_or_404(user_of(request), webhook_id))
        return Response(DeliverySerializer(queued).data, status=202)


class Deliveries(_Own, generics.ListAPIView[Delivery]):
    """A webhook's recent deliveries, newest first."""

    serializer_class = DeliverySerializer
    queryset = Delivery.objects.none()

    def get_queryset(self) -> QuerySet[Delivery]:
        return listed_deliveries(webhook_or_404(user_of(self.request), self.kwargs["webhook_id"]))


class DeliveryDetail(_Own):
    """One delivery, with its body."""

    @extend_schema(responses=DeliveryWithBodySerializer)
    def get(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> Response:
        found = delivery_or_404(user_of(request), webhook_id, delivery_id)
        body = visible_body(user_of(request), found)
        return Response({**DeliverySerializer(found).data, "body": body and json.loads(body)})


class SendAgain(_Own):
    """Sends a delivery again, with the same id and body."""

    @extend_schema(request=None, responses={202: DeliverySerializer})
    def post(self, request: Request, webhook_id: UUID, delivery_id: UUID) -> Response:
        queued = manual_deliveries.send_again(delivery_or_404(user_of(request), webhook_id, delivery_id))
        return Response(DeliverySerializer(queued).data, status=202)
