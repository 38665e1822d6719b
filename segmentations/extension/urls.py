from django.urls import path

from segmentations.extension import api, views
from segmentations.extension.browser_zip import BROWSERS

urlpatterns = [
    path("extension/", views.install, name="extension"),
    *(path(f"extension/{name}.zip", views.package, {"browser": name}, name=f"extension-{name}") for name in BROWSERS),
]
api_patterns = [path("me/segmentations", api.OwnSegmentations.as_view(), name="own-segmentations")]
