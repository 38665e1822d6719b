from django.urls import URLPattern, path

from watches.api.routes import WATCH_ROUTES
from watches.news.feed import notice_feed
from watches.views import controls, lists, marks

_WATCH = "watches/<uuid:watch_id>"

urlpatterns = [
    path("watches/feed/<slug:secret>.atom", notice_feed, name="watch-feed"),
    path("watches/", lists.watches, name="watches"),
    path("watches/renew-feed/", controls.renew_feed, name="renew-watch-feed"),
    path("captures/<uuid:capture_id>/watch/", controls.watch_page, name="watch-page"),
    path("collections/<slug:slug>/watch/", controls.watch_collection, name="watch-collection"),
    path(f"{_WATCH}/", lists.overview, name="watch"),
    path(f"{_WATCH}/pages/", lists.pages, name="watch-pages"),
    path(f"{_WATCH}/log/", lists.log, name="watch-log"),
    path(f"{_WATCH}/blocks/", marks.blocks, name="watch-blocks"),
    path(f"{_WATCH}/settings/", controls.settings, name="watch-settings"),
    path(f"{_WATCH}/pause/", controls.press, {"button": "pause"}, name="pause-watch"),
    path(f"{_WATCH}/resume/", controls.press, {"button": "resume"}, name="resume-watch"),
    path(f"{_WATCH}/check/", controls.press, {"button": "check"}, name="check-watch"),
    path(f"{_WATCH}/end/", controls.end, name="end-watch"),
]

api_patterns: list[URLPattern] = [*WATCH_ROUTES]
