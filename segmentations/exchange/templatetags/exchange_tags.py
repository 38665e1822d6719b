from django import template
from django.urls import reverse

from pageseg.formats.exports import FORMATS
from repository.models import Capture
from segmentations.views.viewer import Pane

register = template.Library()


@register.simple_tag
def download_links(capture: Capture, pane: Pane) -> list[tuple[str, str]]:
    """The title and address of each format in which the pane's segmentation can be exported."""

    def address(name: str) -> str:
        if pane.segmentation:
            return reverse("api:segmentation-export", args=[pane.segmentation.pk, name])
        assert pane.consensus is not None
        query = {"granularity": pane.consensus.best.granularity, "method": pane.consensus.best.method}
        return reverse("api:best-export", args=[capture.pk, name], query=query)

    return [(each.title, address(name)) for name, each in FORMATS.items() if capture.html or "html" not in each.parts]
