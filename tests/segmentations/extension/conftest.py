import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pageseg.formats import layout_json
from tests.support.fluid_layouts import blocks_on
from tests.support.site import api_as, png

URL = "https://news.example/front"


@pytest.fixture
def send(db):
    """Uploads as the extension does. `parts` replaces some, or with None leaves them out."""

    def upload(user, layout, tags=("HEADER", "FOOTER"), *, page=None, key="", parts=None, language="en", **body):
        named = {"url": URL, "title": "Front", "width": layout.width, "height": layout.height, **(page or {})}
        blocks = [block.to_json() for block in blocks_on(layout, *tags)]
        listed = {"url": "https://news.example/a b.css", "content_type": "text/css", "size": 4}
        given = {
            "segmentation": {"page": named, "granularity": 0, "blocks": blocks, **body},
            "layout": layout_json.write(layout),
            "screenshot": png(layout.width, layout.height),
            "html": b"<!doctype html><title>Front</title><p>Members only",
            "archive": {"resources": [listed], "unread": ["https://cdn.example/é.png"]},
            "resources": b"p {}",
            **(parts or {}),
        }
        files = {
            name: SimpleUploadedFile(name, part if isinstance(part, bytes) else json.dumps(part).encode())
            for name, part in given.items()
            if part is not None
        }
        headers = {"Idempotency-Key": key, "Accept-Language": language}
        return api_as(user).post("/api/v1/segmentations", files, format="multipart", headers=headers)

    return upload
