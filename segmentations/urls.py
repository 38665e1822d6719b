from django.urls import path

from segmentations.api import best, scores, segmentations, uploads
from segmentations.views import boards, viewer, withdraw_form

urlpatterns = [
    path("leaderboard/", boards.leaderboard, name="leaderboard"),
    path("captures/<uuid:capture_id>/viewer/", viewer.viewer, name="viewer"),
    path("captures/<uuid:capture_id>/viewer/content/", viewer.content, name="block-content"),
    path("segmentations/<uuid:segmentation_id>/withdraw/", withdraw_form.withdraw_segmentation, name="withdraw"),
]

api_patterns = [
    path("segmentations", uploads.Uploads.as_view(), name="upload"),
    path("segmentations/<uuid:segmentation_id>", segmentations.SegmentationDetail.as_view(), name="segmentation"),
    path(
        "captures/<uuid:capture_id>/segmentations", segmentations.CaptureSegmentations.as_view(), name="segmentations"
    ),
    path("captures/<uuid:capture_id>/best", best.BestDetail.as_view(), name="best"),
    path("pages/<uuid:page_id>/scores", scores.PageScores.as_view(), name="page-scores"),
    path("leaderboard", scores.Leaderboard.as_view(), name="leaderboard"),
]
