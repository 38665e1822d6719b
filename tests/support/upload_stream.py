"""A stream of uploads to a real server, and the audit of what the site holds afterwards."""

import itertools
import json
import random
import re
import threading
import time
from collections import Counter, defaultdict

import requests

from pageseg.consensus.majority import support, tally
from pageseg.formats import layout_json
from pageseg.geometry import Block
from pageseg.layout import Layout, Node
from tests.support.server import Api, wait_until
from tests.support.site import BLOCKS, png

_SCREENSHOT = png(1000, 2000)

_READ_SITE = """
import hashlib, json
from repository import files
from repository.captures import PARTS
from repository.models import Capture, Collection, Page
from segmentations.models import Best, Segmentation, Standing
from repository.files import file_store
print(json.dumps({
    "segmentations": list(Segmentation.objects.values("id", "capture", "author", "blocks", "is_current", "seconds")),
    "bests": list(Best.objects.filter(method="majority").values("capture", "blocks", "contributors")),
    "captures": {str(row[0]): list(filter(None, row[1:])) for row in Capture.objects.values_list("pk", *PARTS)},
    "pages": [Page.objects.count(), Collection.objects.get(slug="default").page_count],
    "points": list(Standing.objects.values_list("user", "points")),
    "files": {name: hashlib.sha256(files.read(name)).hexdigest() for name in file_store().names()},
}, default=str))
"""


def send_with_capture(client, body, html, **options):
    """As the extension does."""
    nodes = [Node(0, 0, 1000, 2000, "BODY", "/html/body", -1)]
    nodes += [Node(*(b.x, b.y, b.width, b.height), "DIV", f"/html/body/div[{n}]", 0) for n, b in enumerate(BLOCKS, 1)]
    parts = {"layout": layout_json.write(Layout(1000, 2000, tuple(nodes))), "screenshot": _SCREENSHOT, "html": html}
    return client.post("segmentations", data={"segmentation": json.dumps(body)}, files=parts, **options)


def body_for(url, blocks=BLOCKS, **more):
    page = {"url": url, "width": 1000, "height": 2000}
    return {"page": page, "granularity": 0, "blocks": [block.to_json() for block in blocks], **more}


def queue_lengths(admin):
    text = admin.get(f"{admin.server.url}/metrics").text
    return {queue: float(count) for queue, count in re.findall(r'mob_queue_waiting\{queue="(\w+)"\} (\S+)', text)}


class UploadStream:
    """Each client uploads without end and never retries. Every third page comes with its capture's files."""

    def __init__(self, clients):
        self.clients, self.numbers = clients, itertools.count()
        self.sent, self.acknowledged, self.refusals = {}, {}, []

    def __enter__(self):
        self.stopped = threading.Event()
        self.threads = [threading.Thread(target=self._upload, args=[client]) for client in self.clients]
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        for thread in self.threads:
            thread.join()

    def wait_for_more(self, count=12):
        goal = len(self.acknowledged) + count
        wait_until(lambda: len(self.acknowledged) >= goal, 180, "more uploads")

    def _upload(self, client):
        client = Api(client.server, client.token)
        while not self.stopped.wait(0.1):
            number = next(self.numbers)
            chance, page = random.Random(number), number // 7
            blocks = [_shrunk(block, chance) for block in BLOCKS if block is BLOCKS[0] or chance.random() < 0.8]
            # The time spent tells the uploads apart in the database.
            body = body_for(f"https://stream.example/{page}", blocks, seconds=number)
            self.sent[number] = body["blocks"]
            try:
                if page % 3:
                    answer = client.post("segmentations", json=body)
                else:
                    answer = send_with_capture(client, body, f"<p>Page {page}</p>")
            except requests.RequestException:
                self.refusals.append("no answer")
                time.sleep(0.3)
                continue
            if answer.status_code == 201:
                self.acknowledged[answer.json()["id"]] = number
            else:
                self.refusals.append(answer.json()["errors"][0]["code"])

    def assert_nothing_is_lost(self, server):
        site = self.assert_nothing_is_half_stored(server)
        assert self.acknowledged.items() <= {row["id"]: row["seconds"] for row in site["segmentations"]}.items()
        ballots, points = defaultdict(list), Counter()
        for row in site["segmentations"]:
            if row["is_current"]:
                ballots[row["capture"]].append(row)
        expected = {}
        for capture, rows in ballots.items():
            counted = tally([[Block.from_json(block) for block in row["blocks"]] for row in rows])
            expected[capture] = (len(rows), [voted.to_json() for voted in counted.best])
            points.update({row["author"]: support(votes) for row, votes in zip(rows, counted.votes, strict=True)})
        assert {best["capture"]: (best["contributors"], best["blocks"]) for best in site["bests"]} == expected
        assert dict(site["points"]) == points

    def assert_nothing_is_half_stored(self, server):
        site = json.loads(server.python(_READ_SITE))
        rows = site["segmentations"]
        for row in rows:
            assert [block["label"] for block in row["blocks"]] == [each["label"] for each in self.sent[row["seconds"]]]
            # An upload with a layout has its blocks carried over through the elements.
            assert site["captures"][row["capture"]] or row["blocks"] == self.sent[row["seconds"]]
        work = {(row["capture"], row["author"]) for row in rows}
        assert sorted((row["capture"], row["author"]) for row in rows if row["is_current"]) == sorted(work)
        assert {row["capture"] for row in rows} == set(site["captures"]) == {best["capture"] for best in site["bests"]}
        assert site["pages"] == [len({row["seconds"] // 7 for row in rows})] * 2
        named = {name for names in site["captures"].values() for name in names}
        assert named
        assert named <= set(site["files"])
        by_content = {name: digest for name, digest in site["files"].items() if re.match(r"\w\w/", name)}
        assert [name for name, digest in by_content.items() if digest not in name] == []
        return site


def _shrunk(block, chance):
    left, top, right, bottom = (chance.randint(0, 12) for _ in range(4))
    return Block.from_edges(block.x + left, block.y + top, block.right - right, block.bottom - bottom, block.label)
