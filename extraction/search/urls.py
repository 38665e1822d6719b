from django.urls import path

from extraction.search import api, views

urlpatterns = [
    path("search/", views.search, name="search"),
    path("captures/<uuid:capture_id>/cutting", views.cutting, name="cutting"),
]

api_patterns = [path("search", api.SearchResults.as_view(), name="search")]
