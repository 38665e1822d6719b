from django.urls import URLPattern, path

from mob.operations import probes, views

urlpatterns = [
    path("healthz", probes.healthz, name="healthz"),
    path("metrics", probes.metrics, name="metrics"),
    path("manage/queues/", views.queues, name="manage-queues"),
    path("manage/queues/retry/", views.retry, name="retry-failed-jobs"),
    path("manage/queues/retry/<uuid:job_id>/", views.retry, name="retry-failed-job"),
]

api_patterns: list[URLPattern] = []
