from django.urls import path

from extraction.wrappers import api, views

urlpatterns = [
    path("collections/<slug:slug>/wrappers/", views.wrappers, name="wrappers"),
    path("collections/<slug:slug>/wrappers/new/", views.add_wrapper, name="add-wrapper"),
    path("wrappers/<uuid:wrapper_id>/", views.wrapper, name="wrapper"),
    path("wrappers/<uuid:wrapper_id>/fields/", views.edit_field, name="edit-wrapper-field"),
    path("wrappers/<uuid:wrapper_id>/apply/", views.apply_wrapper, name="apply-wrapper"),
    path("wrappers/<uuid:wrapper_id>/delete/", views.delete_wrapper, name="delete-wrapper"),
]

api_patterns = [
    path("collections/<slug:slug>/wrappers", api.Wrappers.as_view(), name="wrappers"),
    path("wrappers/<uuid:wrapper_id>", api.WrapperDetail.as_view(), name="wrapper"),
    path("wrappers/<uuid:wrapper_id>/apply", api.ApplyWrapper.as_view(), name="apply-wrapper"),
    path("wrappers/<uuid:wrapper_id>/records", api.WrapperRecords.as_view(), name="wrapper-records"),
    path("wrappers/<uuid:wrapper_id>/export/<slug:format_name>", api.WrapperExport.as_view(), name="wrapper-export"),
]
