from django.urls import path

from repository.jobs import api, views

urlpatterns = [
    path("jobs/<uuid:job_id>/", views.job, name="job"),
    path("jobs/<uuid:job_id>/retry/", views.retry, name="retry-job"),
]

api_patterns = [path("jobs/<uuid:job_id>", api.JobDetail.as_view(), name="job")]
