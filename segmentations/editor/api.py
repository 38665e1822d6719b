"""The caller's drafts of a capture."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.validation import validated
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
        capture, query = capture_or_404(request.user, capture_id), validated(DraftQuery(data=request.query_params))
        kept = kept_work(user_of(request), capture, Assignment(draft_name=query["name"]))
        return Response(kept, headers={"Cache-Control": "private, no-store"})

    @extend_schema(request={"application/json": DraftSerializer}, responses={204: None})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Keeps a draft, in place of its sitting's earlier versions and of those that it covers."""
        user, capture = user_of(request), capture_or_404(request.user, capture_id)
        given = validated(DraftSerializer(data=request.data, context={"capture": capture}))
        keep_draft(EditorDraft(author=user, capture=capture, **given))
        return Response(status=204)


class DraftDiscard(APIView):
    write_action = Action.SEGMENT

    @extend_schema(request={"application/json": DiscardSerializer}, responses={204: None})
    def post(self, request: Request, capture_id: UUID) -> Response:
        """Discards drafts of the caller."""
        capture, given = capture_or_404(request.user, capture_id), validated(DiscardSerializer(data=request.data))
        discard_drafts(user_of(request), capture, given["versions"])
        return Response(status=204)
