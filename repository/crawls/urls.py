from django.urls import path

from repository.crawls import api, views

urlpatterns = [
    path("crawls/", views.crawls, name="crawls"),
    path("crawls/new/", views.add_site, name="add-site"),
    path("crawls/<uuid:crawl_id>/", views.crawl, name="crawl"),
    path("crawls/<uuid:crawl_id>/addresses/", views.addresses, name="crawl-addresses"),
    path("crawls/<uuid:crawl_id>/stop/", views.stop, name="stop-crawl"),
    path("crawls/<uuid:crawl_id>/resume/", views.resume, name="resume-crawl"),
    path("crawls/<uuid:crawl_id>/delete/", views.delete, name="delete-crawl"),
]

api_patterns = [
    path("crawls", api.Crawls.as_view(), name="crawls"),
    path("crawls/<uuid:crawl_id>", api.CrawlDetail.as_view(), name="crawl"),
    path("crawls/<uuid:crawl_id>/addresses", api.Addresses.as_view(), name="crawl-addresses"),
    path("crawls/<uuid:crawl_id>/stop", api.Stop.as_view(), name="stop-crawl"),
    path("crawls/<uuid:crawl_id>/resume", api.Resume.as_view(), name="resume-crawl"),
]
