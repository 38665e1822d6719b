"""What a person's upload left on the server."""

import io
from functools import cached_property

from warcio.archiveiterator import ArchiveIterator

from pageseg.files import warc
from tests.support.extension.pages import box_of_block, pixels_of


def own_work(api, url):
    return api.get("me/segmentations", params={"url": url}).json()["results"]


class Stored:
    def __init__(self, api, url):
        (work,) = own_work(api, url)
        self.api, self.segmentation = api, api.get(f"segmentations/{work['id']}").json()
        self.capture = api.get(f"captures/{work['capture']}").json()
        self.blocks = [box_of_block(block) for block in self.segmentation["blocks"]]
        self.notes = " ".join(self.capture["notes"])

    def part(self, name):
        answer = self.api.get(f"captures/{self.capture['id']}/{name}")
        answer.raise_for_status()
        return answer.content

    @cached_property
    def pixels(self):
        return pixels_of(self.part("screenshot"))

    @cached_property
    def archive(self):
        return warc.read(self.part("warc"))

    @cached_property
    def records(self):
        """Each record of the WARC as text, with its digests checked."""
        found = []
        for record in ArchiveIterator(io.BytesIO(self.part("warc")), check_digests="raise"):
            body = record.content_stream().read().decode(errors="replace")
            found.append(f"{record.rec_headers}{record.http_headers or ''}\r\n{body}")
        return found

    @property
    def all_text(self):
        return "".join([self.part("layout").decode(), self.part("html").decode(), *self.records])
