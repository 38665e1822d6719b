"""The queue, and what the editor sends in training and in review."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
from accounts.permissions import Action, is_participant, user_of
from campaigns import page_queue, review_decisions
from campaigns.models import Purpose
from campaigns.visibility import member_or_403, task_or_404, task_under_review
from segmentations import json_fields
from segmentations.api.uploads import ReceiptSerializer, Uploads, UploadSerializer, receipt


class NextPage(serializers.Serializer[Any]):
    capture = serializers.UUIDField()
    url = serializers.CharField(help_text="The live page. Empty for an imported page with no address.")
    granularity = serializers.IntegerField()
    collection = serializers.CharField()
    editor_url = serializers.URLField()
    expires_at = serializers.DateTimeField()
    training = serializers.BooleanField()
    feedback_url = serializers.URLField(help_text="Once the blocks are sent, this shows where they differ.")


class Report(serializers.Serializer[Any]):
    reason = json_fields.Text(max_length=500, allow_blank=True, default="")


class Approval(serializers.Serializer[Any]):
    blocks = json_fields.Blocks()


class ReceiptWithRedirect(ReceiptSerializer):
    redirect = serializers.CharField(help_text="The page to show next.")


class Next(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request=None, responses={200: NextPage, 204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Leases a page to the caller, or renews the one that they hold. 204 when no page needs them."""
        member = member_or_403(request.user, campaign_id)
        turn = page_queue.next_turn(member)
        if turn is None:
            return Response(status=204)
        answer = {
            "capture": turn.task.capture_id,
            "url": turn.task.page.url,
            "granularity": member.campaign.granularity,
            "collection": member.campaign.collection.slug,
            "editor_url": request.build_absolute_uri(reverse("edit", args=[turn.task.capture_id])),
            "expires_at": turn.expires_at,
            "training": turn.purpose == Purpose.TRAINING,
            "feedback_url": request.build_absolute_uri(turn.feedback_url),
        }
        return Response(answer)


class Skip(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID, capture_id: UUID) -> Response:
        """Gives a page back. The caller is not offered it again, unless their training needs it."""
        member = member_or_403(request.user, campaign_id)
        page_queue.skip(member, task_or_404(request.user, member.campaign, capture_id))
        return Response(status=204)


class ReportBroken(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": Report}, responses={204: None})
    def post(self, request: Request, campaign_id: UUID, capture_id: UUID) -> Response:
        """Gives a page back as broken. A second person's report takes it out of the queue."""
        member, asked = member_or_403(request.user, campaign_id), validated(Report(data=request.data))
        page_queue.report_broken(member, task_or_404(request.user, member.campaign, capture_id), asked["reason"])
        return Response(status=204)


class Training(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": UploadSerializer}, responses={201: ReceiptWithRedirect})
    def post(self, request: Request, campaign_id: UUID, capture_id: UUID) -> Response:
        """As `POST segmentations`, and names the page that shows the blocks against the reference."""
        task_or_404(request.user, member_or_403(request.user, campaign_id).campaign, capture_id)
        stored = Uploads().post(request)
        return Response({**stored.data, "redirect": reverse("campaign-feedback", args=[campaign_id, capture_id])}, 201)


class PaidWork(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": UploadSerializer}, responses={201: ReceiptWithRedirect})
    def post(self, request: Request, campaign_id: UUID, capture_id: UUID) -> Response:
        """As `POST segmentations`, and leads on to a paid participant's next page or their code."""
        task_or_404(request.user, member_or_403(request.user, campaign_id).campaign, capture_id)
        stored = Uploads().post(request).data
        if is_participant(request.user):
            # A page that closed while they drew it still counts towards their code, so that is no news for them.
            stored["warnings"] = [each for each in stored["warnings"] if each["code"] != "not_blind"]
        return Response({**stored, "redirect": reverse("campaign-next", args=[campaign_id])}, 201)


class Approve(APIView):
    write_action = Action.REVIEW

    @extend_schema(request={"application/json": Approval}, responses={201: ReceiptWithRedirect})
    def post(self, request: Request, campaign_id: UUID, capture_id: UUID) -> Response:
        """Stores the blocks as the page's approved reference."""
        task = task_under_review(request.user, campaign_id, capture_id)
        reference = review_decisions.approve(user_of(request), task, validated(Approval(data=request.data))["blocks"])
        if request.auth is None:
            messages.success(request, _("“%(page)s” is approved.") % {"page": task})
        return Response(
            {**receipt(reference), "redirect": review_decisions.after_approval(task).get_absolute_url()}, 201
        )
