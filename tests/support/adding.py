"""Asking for captures, with no browser behind them."""

from django.core.files.uploadedfile import SimpleUploadedFile

from pageseg.errors import InputError
from pageseg.snapshot import Snapshot
from tests.support.site import api_as

URL = "https://bank.example/login?token=hunter2"


class StandInBrowser:
    """Gives a page of 1,000 bytes, unless it `fails`. `meanwhile` happens while it works."""

    def __init__(self):
        self.fails, self.meanwhile = False, None

    def capture(self, origin, options, on_stage):
        if self.meanwhile:
            self.meanwhile()
        if self.fails:
            raise InputError("It did not load.")
        return Snapshot(1000, 2000, title="Made", html="x" * 1000)


def order(user, url=URL, collection="news", **fields):
    return api_as(user).post("/api/v1/captures", {"url": url, "collection": collection, **fields})


def upload(user, data=b"<p>Saved", collection="news", **fields):
    body = {"file": SimpleUploadedFile("saved.html", data), "collection": collection, **fields}
    return api_as(user).post("/api/v1/captures", body, format="multipart")
