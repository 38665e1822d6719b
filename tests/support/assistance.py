"""Collections with an assisting segmenter, and work in them."""

from repository.models import Collection
from tests.support.drawn_pages import news_page
from tests.support.site import HEADER, api_as, make_capture


def assist(collection, segmenter="vips", **settings):
    Collection.objects.filter(pk=collection.pk).update(assisting_segmenter=segmenter, **settings)
    collection.refresh_from_db()


def news_capture(collection, **parts):
    layout = news_page(0)[0]
    return make_capture(collection, width=layout.width, height=layout.height, layout=layout, **parts)


def suggestion(user, capture, granularity=5):
    return api_as(user).post(f"/api/v1/captures/{capture.pk}/suggestion", {"granularity": granularity})


def send(user, capture, **body):
    """The receipt."""
    body = {"capture": str(capture.pk), "granularity": 0, "blocks": [HEADER.to_json()], **body}
    answer = api_as(user).post("/api/v1/segmentations", body)
    assert answer.status_code == 201, answer.json()
    return answer.json()
