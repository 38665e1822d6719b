"""What whoever runs a campaign needs to pay its participants."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action
from campaigns.dashboard.people import work_done
from campaigns.visibility import campaign_or_404


class PaidParticipant(serializers.Serializer[Any]):
    person = serializers.CharField(source="user.name", help_text="Their name everywhere else.")
    participant_id = serializers.CharField(source="participant.service_id")
    service = serializers.CharField(source="participant.service", help_text="`prolific`, `mturk` or `other`.")
    study_id = serializers.CharField(source="participant.study_id", help_text="On Mechanical Turk, the HIT.")
    session_id = serializers.CharField(source="participant.session_id", help_text="On Mechanical Turk, the assignment.")
    pages_counted = serializers.IntegerField(source="counted")
    pages_owed = serializers.IntegerField(source="participant.pages_owed")
    check_scores = serializers.ListField(child=serializers.FloatField(), help_text="The block F1 of each check.")
    seconds = serializers.FloatField(source="total_seconds", allow_null=True)
    finished = serializers.DateTimeField(source="participant.finished_at", allow_null=True)
    ending = serializers.CharField(source="participant.ending", help_text="`complete`, `ran-out`, `closed` or empty.")
    code = serializers.CharField(source="participant.code")
    removed = serializers.BooleanField(source="is_removed")


class PaidParticipants(serializers.Serializer[Any]):
    results = PaidParticipant(many=True)


class Participants(APIView):
    read_action = Action.RUN_CAMPAIGN

    @extend_schema(responses=PaidParticipants)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """All paid participants of a campaign, also those who did nothing or were removed."""
        paid = [work for work in work_done(campaign_or_404(request.user, campaign_id)) if work.participant]
        return Response(PaidParticipants({"results": paid}).data, headers={"Cache-Control": "private, no-store"})
