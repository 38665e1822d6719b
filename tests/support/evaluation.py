"""A small collection with ground truth, and an algorithm's results for it."""

import hashlib
import io
import json
import zipfile

from PIL import Image, ImageDraw

from pageseg.formats import webis
from pageseg.geometry import Block
from tests.support.shapes import layout_of
from tests.support.site import api_as, make_capture, segment, settle

WIDTH, HEIGHT = 200, 400
TOP, BOTTOM = Block(0, 0, 200, 200, "header"), Block(0, 200, 200, 200, "article")
HALVES, WHOLE = (TOP, BOTTOM), (Block(0, 0, 200, 400, "article"),)


def drawn_capture(collection, url):
    """With a layout and a screenshot that have one thing in each half."""
    image, screenshot = Image.new("RGB", (WIDTH, HEIGHT), "white"), io.BytesIO()
    for top in (50, 250):
        ImageDraw.Draw(image).rectangle((50, top, 150, top + 100), "navy")
    image.save(screenshot, "PNG")
    layout = layout_of((0, 0, 200, 200, 10), (0, 200, 200, 200, 10), width=WIDTH, height=HEIGHT)
    return make_capture(
        collection, url=url, width=WIDTH, height=HEIGHT, layout=layout, screenshot=screenshot.getvalue()
    )


def segmented_captures(collection, people, hosts=("a.example", "news.a.example", "b.example", "c.example")):
    captures = [drawn_capture(collection, f"https://{host}/") for host in hosts]
    for capture in captures:
        for person in people:
            segment(capture, person, HALVES)
    settle()
    return captures


def result(name, blocks=HALVES, size=(WIDTH, HEIGHT)):
    return webis.to_json(webis.WebisPage(str(name), *size, {"mine": blocks}))


def submit(user, collection, results, algorithm="mine", **options):
    body = {"algorithm": algorithm, "results": results, **options}
    return api_as(user).post(f"/api/v1/collections/{collection.slug}/runs", body)


def scored(user, collection, results, algorithm="mine", **options):
    """The run as the API gives it once its job has ended."""
    answer = submit(user, collection, results, algorithm, **options)
    assert answer.status_code == 202, answer.json()
    settle()
    return api_as(user).get(f"/api/v1/runs/{answer.json()['id']}").json()


def released(user, collection, name="v1", **options):
    address = f"/api/v1/collections/{collection.slug}/releases"
    answer = api_as(user).post(address, {"name": name, **options})
    assert answer.status_code == 202, answer.json()
    settle()
    return api_as(user).get(f"{address}/{name}").json()


def verified(data):
    """A download's description, once all its checksums are found right."""
    packed = zipfile.ZipFile(io.BytesIO(data))
    found = {name.partition("/")[2]: packed.read(name) for name in packed.namelist()}
    description, sums = json.loads(found.pop("release.json")), found.pop("SHA256SUMS")
    listed = dict(line.split("  ")[::-1] for line in sums.decode().splitlines())
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in found.items()}
    assert hashlib.sha256(sums).hexdigest() == description["checksum"]
    assert len({name.split("/")[1] for name in found}) == sum(each["pages"] for each in description["splits"].values())
    return description
