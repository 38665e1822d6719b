from django.urls import path

from repository.api import captures as capture_api
from repository.api import categories, collections, labels, members, pages
from repository.api import jobs as job_api
from repository.api.page_removal import PagesDeletion, PagesMove
from repository.api.takedown import Takedown
from repository.views import browse, captures, jobs, manage_collections, manage_labels, page_removal, takedown

urlpatterns = [
    path("", browse.home, name="home"),
    path("pages/", browse.pages, name="pages"),
    path("collections/", browse.collections, name="collections"),
    path("collections/~me/", browse.own_place, name="own-place"),
    path("collections/<slug:slug>/", browse.collection, name="collection"),
    path("collections/<slug:slug>/choose-pages/", page_removal.choose_pages, name="choose-pages"),
    path("collections/<slug:slug>/move-pages/", page_removal.move_pages, name="move-pages"),
    path("collections/<slug:slug>/delete-pages/", page_removal.delete_pages, name="delete-pages"),
    path("captures/<uuid:capture_id>/delete/", page_removal.delete_capture, name="delete-capture"),
    path("captures/<uuid:capture_id>/", captures.capture, name="capture"),
    path("captures/<uuid:capture_id>/thumbnail", captures.thumbnail, name="thumbnail"),
    path("captures/<uuid:capture_id>/sketch", captures.sketch, name="sketch"),
    path("captures/<uuid:capture_id>/category/", captures.set_category, name="set-category"),
    path("manage/labels/", manage_labels.labels, name="manage-labels"),
    path("manage/new-label/", manage_labels.edit_label, name="add-label"),
    path("manage/labels/<str:slug>/", manage_labels.edit_label, name="manage-label"),
    path("manage/taken-down/", takedown.taken_down, name="taken-down"),
    path("manage/pages/<uuid:page_id>/take-down/", takedown.set_takedown, {"down": True}, name="take-down"),
    path("manage/pages/<uuid:page_id>/restore/", takedown.set_takedown, {"down": False}, name="restore-page"),
    path("manage/", manage_collections.collections, name="manage-collections"),
    path("manage/new-collection/", manage_collections.edit_collection, name="add-collection"),
    path("manage/collections/<slug:slug>/", manage_collections.edit_collection, name="manage-collection"),
    path("manage/collections/<slug:slug>/delete/", page_removal.delete_collection, name="delete-collection"),
    path("manage/collections/<slug:slug>/categories/", manage_collections.add_category, name="add-category"),
    path(
        "manage/collections/<slug:slug>/categories/<str:category>/rename/",
        manage_collections.rename_category,
        name="rename-category",
    ),
    path(
        "manage/collections/<slug:slug>/categories/<str:category>/remove/",
        manage_collections.remove_category,
        name="remove-category",
    ),
    path("manage/collections/<slug:slug>/members/", manage_collections.add_member, name="add-member"),
    path(
        "manage/collections/<slug:slug>/members/<str:username>/remove/",
        manage_collections.remove_member,
        name="remove-member",
    ),
    path("jobs/<uuid:job_id>/", jobs.job, name="job"),
    path("jobs/<uuid:job_id>/retry/", jobs.retry, name="retry-job"),
    path("manage/queues/retry/", jobs.retry_failed, name="retry-failed-jobs"),
    path("manage/queues/retry/<uuid:job_id>/", jobs.retry_failed, name="retry-failed-job"),
    path("manage/queues/dismiss/", jobs.dismiss_failed, name="dismiss-failed-jobs"),
    path("manage/queues/dismiss/<uuid:job_id>/", jobs.dismiss_failed, name="dismiss-failed-job"),
]

api_patterns = [
    path("labels", labels.Labels.as_view(), name="labels"),
    path("labels/<str:slug>", labels.LabelDetail.as_view(), name="label"),
    path("collections", collections.Collections.as_view(), name="collections"),
    path("collections/~me", collections.OwnPlace.as_view(), name="own-place"),
    path("collections/<slug:slug>", collections.CollectionDetail.as_view(), name="collection"),
    path("collections/<slug:slug>/categories", categories.Categories.as_view(), name="categories"),
    path("collections/<slug:slug>/categories/<str:category>", categories.CategoryDetail.as_view(), name="category"),
    path("collections/<slug:slug>/members", members.Members.as_view(), name="members"),
    path("collections/<slug:slug>/members/<str:username>", members.MemberDetail.as_view(), name="member"),
    path("pages", pages.Pages.as_view(), name="pages"),
    path("pages/move", PagesMove.as_view(), name="move-pages"),
    path("pages/delete", PagesDeletion.as_view(), name="delete-pages"),
    path("pages/<uuid:page_id>", pages.PageDetail.as_view(), name="page"),
    path("pages/<uuid:page_id>/takedown", Takedown.as_view(), name="takedown"),
    path("captures/<uuid:capture_id>", capture_api.CaptureDetail.as_view(), name="capture"),
    path("captures/<uuid:capture_id>/screenshot", capture_api.Screenshot.as_view(), name="screenshot"),
    path("captures/<uuid:capture_id>/layout", capture_api.Layout.as_view(), name="layout"),
    path("jobs/failed", job_api.FailedJobs.as_view(), name="failed-jobs"),
    path("jobs/failed/retry", job_api.FailedJobsRetry.as_view(), name="retry-failed-jobs"),
    path("jobs/failed/dismiss", job_api.FailedJobsDismissal.as_view(), name="dismiss-failed-jobs"),
    path("jobs/<uuid:job_id>", job_api.JobDetail.as_view(), name="job"),
    path("jobs/<uuid:job_id>/retry", job_api.JobRetry.as_view(), name="retry-job"),
    path("jobs/<uuid:job_id>/dismiss", job_api.JobDismissal.as_view(), name="dismiss-job"),
]
