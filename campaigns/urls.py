from django.urls import URLPattern, URLResolver, include, path

from campaigns.api import campaigns as campaigns_api
from campaigns.api import work as work_api
from campaigns.api.participants import Participants
from campaigns.views import browse, dashboard, manage, paid, review, work

_page_patterns = [
    path("", review.review, name="campaign-review"),
    path("redraw/", review.redraw, name="campaign-redraw"),
    path("adopt/", review.adopt, name="campaign-adopt"),
    path("move/", review.move, name="campaign-move"),
    path("skip/", work.skip, name="campaign-skip"),
    path("report/", work.report, name="campaign-report"),
    path("feedback/", work.feedback, name="campaign-feedback"),
]

_campaign_patterns: list[URLPattern | URLResolver] = [
    path("", browse.overview, name="campaign"),
    path("next/", work.next_page, name="campaign-next"),
    path("mine/", work.mine, name="campaign-mine"),
    path("dashboard/", dashboard.dashboard, name="campaign-dashboard"),
    path("work.csv", dashboard.work_csv, name="campaign-work"),
    path("pages/", review.pages, name="campaign-pages"),
    path("pages/<uuid:capture_id>/", include(_page_patterns)),
    path("settings/", manage.settings, name="campaign-settings"),
    path("examples/", manage.add_example, name="campaign-add-example"),
    path("examples/<int:example_id>.png", browse.example, name="campaign-example"),
    path("examples/<int:example_id>/remove/", manage.remove_example, name="campaign-remove-example"),
    path("members/<int:member_id>/remove/", manage.set_removed, {"is_removed": True}, name="campaign-remove"),
    path("members/<int:member_id>/readmit/", manage.set_removed, {"is_removed": False}, name="campaign-readmit"),
    path("invitation/", manage.renew_invitation, name="campaign-invitation"),
    path("close/", manage.set_running, {"is_running": False}, name="campaign-close"),
    path("reopen/", manage.set_running, {"is_running": True}, name="campaign-reopen"),
    path("delete/", manage.delete, name="campaign-delete"),
]

urlpatterns = [
    path("campaigns/", browse.campaigns, name="campaigns"),
    path("collections/<slug:slug>/campaigns/", browse.campaigns, name="campaigns"),
    path("campaigns/new/", manage.add, name="add-campaign"),
    path("campaigns/join/<slug:invitation>/", browse.join, name="campaign-join"),
    path("campaigns/paid/<slug:paid_link>/", paid.arrive, name="campaign-paid"),
    path("campaigns/<uuid:campaign_id>/", include(_campaign_patterns)),
]

_PAGE = "campaigns/<uuid:campaign_id>/pages/<uuid:capture_id>"

api_patterns = [
    path("campaigns", campaigns_api.Campaigns.as_view(), name="campaigns"),
    path("campaigns/join", campaigns_api.Join.as_view(), name="campaign-join"),
    path("campaigns/<uuid:campaign_id>", campaigns_api.CampaignDetail.as_view(), name="campaign"),
    path("campaigns/<uuid:campaign_id>/next", work_api.Next.as_view(), name="campaign-next"),
    path("campaigns/<uuid:campaign_id>/participants", Participants.as_view(), name="campaign-participants"),
    path(f"{_PAGE}/skip", work_api.Skip.as_view(), name="campaign-skip"),
    path(f"{_PAGE}/report", work_api.ReportBroken.as_view(), name="campaign-report"),
    path(f"{_PAGE}/training", work_api.Training.as_view(), name="campaign-training"),
    path(f"{_PAGE}/paid-work", work_api.PaidWork.as_view(), name="campaign-paid-work"),
    path(f"{_PAGE}/approval", work_api.Approve.as_view(), name="campaign-approval"),
]
