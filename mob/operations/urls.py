from django.urls import URLPattern, path

from mob.operations import probes, views

urlpatterns = [
    path("healthz", probes.healthz, name="healthz"),
    path("metrics", probes.metrics, name="metrics"),
    path("manage/queues/", views.queues, name="manage-queues"),
]

api_patterns: list[URLPattern] = []
