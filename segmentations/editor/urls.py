from django.urls import URLPattern, path

from segmentations.editor import views

urlpatterns = [
    path("captures/<uuid:capture_id>/edit/", views.edit, name="edit"),
    path("captures/<uuid:capture_id>/edit/next/", views.edit_next, name="edit-next"),
    path("segment/", views.edit_any, name="edit-any"),
    path("collections/<slug:slug>/segment/", views.edit_any, name="edit-any"),
]
api_patterns: list[URLPattern] = []
