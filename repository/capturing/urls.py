from django.urls import path

from repository.capturing import api, archive_views, views

urlpatterns = [
    path("captures/new/", views.add_page, name="add-page"),
    path("captures/<uuid:capture_id>/again/", views.capture_again, name="capture-again"),
    path("captures/<uuid:capture_id>/retry/", views.retry, name="retry-capture"),
    path("captures/<uuid:capture_id>/archive/", archive_views.archive, name="archive"),
    path("captures/<uuid:capture_id>/archive/file", archive_views.archived_file, name="archived-file"),
    path("manage/captures/", views.manage, name="manage-captures"),
    path("manage/captures/retry/", views.retry_all, name="retry-captures"),
]

api_patterns = [
    path("captures", api.Captures.as_view(), name="captures"),
    path("captures/<uuid:capture_id>/retry", api.Retry.as_view(), name="retry-capture"),
    path("captures/<uuid:capture_id>/warc", api.Warc.as_view(), name="warc"),
    path("captures/<uuid:capture_id>/html", api.Html.as_view(), name="html"),
]
