from django.urls import path

from extraction.site_templates import api, views

urlpatterns = [
    path("collections/<slug:slug>/templates/", views.collection_templates, name="site-templates"),
    path("collections/<slug:slug>/templates/lone/", views.lone_pages, name="lone-pages"),
    path("collections/<slug:slug>/templates/duplicates/", views.duplicate_pages, name="duplicate-pages"),
    path("templates/<uuid:template_id>/", views.template_pages, name="site-template"),
    path("captures/<uuid:capture_id>/content/", views.capture_content, name="capture-content"),
]

api_patterns = [
    path("collections/<slug:slug>/templates", api.CollectionTemplates.as_view(), name="site-templates"),
    path("templates/<uuid:template_id>/pages", api.TemplatePages.as_view(), name="site-template-pages"),
    path("captures/<uuid:capture_id>/content", api.CaptureContent.as_view(), name="capture-content"),
    path("captures/<uuid:capture_id>/content/file", api.CaptureContentFile.as_view(), name="capture-content-file"),
]
