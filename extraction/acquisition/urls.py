from django.urls import path

from extraction.acquisition import api, views

urlpatterns = [
    path("collections/<slug:slug>/acquisitions/", views.acquisitions, name="acquisitions"),
    path("collections/<slug:slug>/acquisitions/new/", views.add_acquisition, name="add-acquisition"),
    path("acquisitions/<uuid:acquisition_id>/", views.acquisition, name="acquisition"),
    path("acquisitions/<uuid:acquisition_id>/delete/", views.delete_acquisition, name="delete-acquisition"),
]

api_patterns = [
    path("collections/<slug:slug>/acquisitions", api.Acquisitions.as_view(), name="acquisitions"),
    path("acquisitions/<uuid:acquisition_id>", api.AcquisitionDetail.as_view(), name="acquisition"),
    path("acquisitions/<uuid:acquisition_id>/records", api.AcquisitionRecords.as_view(), name="acquisition-records"),
    path(
        "acquisitions/<uuid:acquisition_id>/export/<slug:format_name>",
        api.AcquisitionExport.as_view(),
        name="acquisition-export",
    ),
]
