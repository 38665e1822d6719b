from django.urls import path

from segmentations.editor import api, views

urlpatterns = [
    path("captures/<uuid:capture_id>/edit/", views.edit, name="edit"),
    path("captures/<uuid:capture_id>/edit/next/", views.edit_next, name="edit-next"),
    path("segment/", views.edit_any, name="edit-any"),
    path("collections/<slug:slug>/segment/", views.edit_any, name="edit-any"),
    path("drafts/discard/", views.discard_draft, name="discard-draft"),
]
api_patterns = [
    path("captures/<uuid:capture_id>/drafts", api.Drafts.as_view(), name="drafts"),
    path("captures/<uuid:capture_id>/drafts/discard", api.DraftDiscard.as_view(), name="discard-drafts"),
]
