"""The caller's drafts of a capture."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.permissions import Action, user_of
from repository.visibility import capture_or_404
from segmentations.editor.assignments import Assignment
from segmentations.editor.drafts import discard_drafts, keep_draft
from segmentations.editor.models import EditorDraft
from segmentations.editor.serializers import DiscardSerializer, DraftQuery, DraftSerializer, KeptWorkSerializer
from segmentations.editor.start_state import kept_work


class Drafts(APIView):
    read_action = write_action = Action.SEGMENT

    @extend_schema(parameters=[DraftQuery], responses=KeptWorkSerializer)
    def get(self, request: Request, capture_id: UUID) -> Response:
        """The caller's drafts of a capture, and the work that they have sent on it."""
        capture, query = capture_or_404(request.user, capture_id), DraftQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        kept = kept_work(user_of(request), capture, Assignment(draft_name=query.validated_data["name"]))
        return Response(kept, headers={"Cache-Control": "private, no-store"})

    @extend_schema(request={"application/json": DraftSerializer}, responses={204: None})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Keeps a draft, in place of its sitting's earlier versions and of those that it covers."""
        user, capture = user_of(request), capture_or_404(request.user, capture_id)
        form = DraftSerializer(data=request.data, context={"capture": capture})
        form.is_valid(raise_exception=True)
        keep_draft(EditorDraft(author=user, capture=capture, **form.validated_data))
        return Response(status=204)


class DraftDiscard(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": DiscardSerializer}, responses={204: None})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Discards drafts of the caller."""
        capture, form = capture_or_404(request.user, capture_id), DiscardSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        discard_drafts(user_of(request), capture, form.validated_data["versions"])
        return Response(status=204)
