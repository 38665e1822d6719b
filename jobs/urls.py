from django.urls import path

from jobs import api, views

urlpatterns = [
    path("jobs/<uuid:job_id>/", views.job, name="job"),
    path("jobs/<uuid:job_id>/retry/", views.retry, name="retry-job"),
    path("manage/queues/retry/", views.retry_failed, name="retry-failed-jobs"),
    path("manage/queues/retry/<uuid:job_id>/", views.retry_failed, name="retry-failed-job"),
    path("manage/queues/dismiss/", views.dismiss_failed, name="dismiss-failed-jobs"),
    path("manage/queues/dismiss/<uuid:job_id>/", views.dismiss_failed, name="dismiss-failed-job"),
]

api_patterns = [
    path("jobs/failed", api.FailedJobs.as_view(), name="failed-jobs"),
    path("jobs/failed/retry", api.FailedJobsRetry.as_view(), name="retry-failed-jobs"),
    path("jobs/failed/dismiss", api.FailedJobsDismissal.as_view(), name="dismiss-failed-jobs"),
    path("jobs/<uuid:job_id>", api.JobDetail.as_view(), name="job"),
    path("jobs/<uuid:job_id>/retry", api.JobRetry.as_view(), name="retry-job"),
    path("jobs/<uuid:job_id>/dismiss", api.JobDismissal.as_view(), name="dismiss-job"),
]
