from django.urls import path

from segmentations.exchange import api, downloads, views

urlpatterns = [
    path("collections/<slug:slug>/import/", views.import_page, name="import"),
    path("collections/<slug:slug>/export/", views.export_page, name="export"),
    path("exports/<uuid:job_id>/", views.download_export, name="download-export"),
    path("imports/<uuid:job_id>/", views.import_report, name="import-report"),
    path("imports/<uuid:import_id>/undo/", views.undo_import, name="undo-import"),
]

api_patterns = [
    path(
        "segmentations/<uuid:segmentation_id>/export/<str:format_name>",
        downloads.SegmentationExport.as_view(),
        name="segmentation-export",
    ),
    path(
        "captures/<uuid:capture_id>/best/export/<str:format_name>", downloads.BestExport.as_view(), name="best-export"
    ),
    path("collections/<slug:slug>/imports", api.Imports.as_view(), name="imports"),
    path("imports/<uuid:import_id>/undo", api.ImportUndo.as_view(), name="import-undo"),
    path("collections/<slug:slug>/exports", api.Exports.as_view(), name="exports"),
    path("exports/<uuid:job_id>", api.ExportFile.as_view(), name="export-file"),
]
