from django.urls import path
from drf_spectacular.utils import OpenApiParameter

from extraction.runs.api import api_routes
from extraction.runs.kinds import RunKind
from extraction.runs.serializers import ExtractionRunSerializer
from extraction.runs.views import page_routes
from extraction.wrappers import api, views
from extraction.wrappers.forms import WrapperForm
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.wrapper_setup import set_up_wrapper

_KIND = RunKind(
    model=StoredWrapper,
    set_up=set_up_wrapper,
    form=WrapperForm,
    shown_results=views.shown_results,
    request_serializer=api.NewWrapper,
    started_serializer=ExtractionRunSerializer,
    detail_serializer=api.WrapperSerializer,
    row_serializer=api.ExtractedPageSerializer,
    downloads=api.DOWNLOADS,
    download_parameters=[
        OpenApiParameter("records", description="In CSV, the set whose records are the rows, or `page`."),
        OpenApiParameter("as_written", bool, description="In CSV, the texts of the pages instead of typed values."),
    ],
)

urlpatterns = [
    *page_routes(_KIND),
    path("wrappers/<uuid:wrapper_id>/fields/", views.edit_fields, name="edit-wrapper-field"),
    path("wrappers/<uuid:wrapper_id>/apply/", views.apply_wrapper, name="apply-wrapper"),
]

api_patterns = [
    *api_routes(_KIND, api.WrapperDetail),
    path("wrappers/<uuid:wrapper_id>/apply", api.ApplyWrapper.as_view(), name="apply-wrapper"),
]
