from extraction.acquisition import api
from extraction.acquisition.acquisition_setup import set_up_acquisition
from extraction.acquisition.forms import AcquisitionForm
from extraction.acquisition.models import Acquisition
from extraction.acquisition.views import shown_results
from extraction.runs.api import api_routes
from extraction.runs.kinds import RunKind
from extraction.runs.views import page_routes

_KIND = RunKind(
    model=Acquisition,
    set_up=set_up_acquisition,
    form=AcquisitionForm,
    shown_results=shown_results,
    request_serializer=api.NewAcquisition,
    started_serializer=api.AcquisitionSerializer,
    detail_serializer=api.AcquisitionSerializer,
    row_serializer=api.AcquiredPageSerializer,
    downloads=api.DOWNLOADS,
)

urlpatterns = page_routes(_KIND)
api_patterns = api_routes(_KIND)
