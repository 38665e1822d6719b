from django.urls import path

from watches.api import views

_WATCH = "watches/<uuid:watch_id>"

WATCH_ROUTES = [
    path("watches", views.Watches.as_view(), name="watches"),
    path(_WATCH, views.WatchDetail.as_view(), name="watch"),
    path(f"{_WATCH}/pages", views.WatchedPages.as_view(), name="watch-pages"),
    path(f"{_WATCH}/checks", views.Checks.as_view(), name="watch-checks"),
    path("notices", views.Notices.as_view(), name="notices"),
    path("me/feed", views.Feed.as_view(), name="watch-feed"),
]
