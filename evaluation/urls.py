from django.urls import path

from evaluation.api import agreement as agreement_api
from evaluation.api import releases as release_api
from evaluation.api import runs as run_api
from evaluation.api import truth as truth_api
from evaluation.api.release_pages import ReleasePages
from evaluation.views import agreement, boards, releases, reports, truth

urlpatterns = [
    path("captures/<uuid:capture_id>/agreement/", agreement.of_capture, name="capture-agreement"),
    path("collections/<slug:slug>/agreement/", agreement.of_collection, name="agreement"),
    path("collections/<slug:slug>/algorithms/", boards.leaderboard, name="evaluation"),
    path("collections/<slug:slug>/truth/", truth.choose, name="choose-truth"),
    path("collections/<slug:slug>/runs/", boards.runs, name="runs"),
    path("collections/<slug:slug>/new-run/", boards.add_run, name="add-run"),
    path("collections/<slug:slug>/releases/", releases.releases, name="releases"),
    path("collections/<slug:slug>/new-release/", releases.add_release, name="add-release"),
    path("collections/<slug:slug>/releases/<str:name>/", releases.release, name="release"),
    path("runs/<uuid:run_id>/", reports.report, name="run"),
    path("runs/<uuid:run_id>/pages/", reports.pages, name="run-pages"),
    path("runs/<uuid:run_id>/pages/<uuid:capture_id>/", reports.page, name="run-page"),
    path("runs/<uuid:run_id>/comparison/", reports.comparison, name="run-comparison"),
    path("runs/<uuid:run_id>/again/", boards.score_again, name="score-again"),
    path("runs/<uuid:run_id>/delete/", boards.delete_run, name="delete-run"),
]

_COLLECTION, _RUN = "collections/<slug:slug>", "runs/<uuid:run_id>"

api_patterns = [
    path(
        "captures/<uuid:capture_id>/agreement", agreement_api.CaptureAgreementDetail.as_view(), name="capture-agreement"
    ),
    path("captures/<uuid:capture_id>/heat-map", agreement_api.HeatMap.as_view(), name="heat-map"),
    path("captures/<uuid:capture_id>/truth", truth_api.CaptureTruth.as_view(), name="truth"),
    path(f"{_COLLECTION}/truth", truth_api.CollectionTruth.as_view(), name="collection-truth"),
    path(f"{_COLLECTION}/agreement", agreement_api.CollectionAgreementDetail.as_view(), name="agreement"),
    path(f"{_COLLECTION}/disputed", agreement_api.Disputed.as_view(), name="disputed"),
    path(f"{_COLLECTION}/algorithms", run_api.AlgorithmLeaderboard.as_view(), name="algorithms"),
    path(
        f"{_COLLECTION}/algorithms.<slug:format_name>",
        run_api.AlgorithmLeaderboardTable.as_view(),
        name="algorithms-table",
    ),
    path(f"{_COLLECTION}/runs", run_api.Runs.as_view(), name="runs"),
    path(f"{_COLLECTION}/releases", release_api.Releases.as_view(), name="releases"),
    path(f"{_COLLECTION}/releases/<str:name>", release_api.ReleaseDetail.as_view(), name="release"),
    path(f"{_COLLECTION}/releases/<str:name>/pages", ReleasePages.as_view(), name="release-pages"),
    path(f"{_COLLECTION}/releases/<str:name>/download", release_api.ReleaseDownload.as_view(), name="release-download"),
    path(_RUN, run_api.RunDetail.as_view(), name="run"),
    path(f"{_RUN}/pages", run_api.RunPages.as_view(), name="run-pages"),
    path(f"{_RUN}/tables/<slug:table>.<slug:format_name>", run_api.RunTable.as_view(), name="run-table"),
    path(f"{_RUN}/comparison/<uuid:other_id>", run_api.Comparison.as_view(), name="comparison"),
    path(
        f"{_RUN}/comparison/<uuid:other_id>.<slug:format_name>",
        run_api.ComparisonTable.as_view(),
        name="comparison-table",
    ),
]
