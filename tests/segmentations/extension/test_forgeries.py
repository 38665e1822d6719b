"""What one person sends cannot spoil another's work, and a refused upload leaves nothing."""

import os
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage

from repository.models import Capture, Collection, Page
from repository.versions import renew_cover
from segmentations.models import Segmentation
from tests.segmentations.extension.conftest import URL
from tests.support.fluid_layouts import fluid_layout
from tests.support.site import make_capture

STORY = "The river rose through the night and the town carried its chairs upstairs"
TAGS = ("HEADER", "ARTICLE")


def saying(text, width=1280):
    layout = fluid_layout(width)
    nodes, places = [], {-1: -1}
    for index, node in enumerate(layout.nodes):
        places[index] = len(nodes)
        nodes.append(replace(node, parent=places[node.parent]))
        if node.tag == "P":
            nodes.append(replace(node, tag="#text", xpath=f"{node.xpath}/text()[1]", parent=places[index], text=text))
    return replace(layout, nodes=tuple(nodes))


def stored_files():
    return sorted(name for _, _, names in os.walk(default_storage.location) for name in names)


def test_the_same_text_joins_a_strangers_capture(send, owner, outsider):
    first = send(outsider, saying(f"Monday: {STORY}"), TAGS).json()["capture"]
    assert send(owner, saying(f"Friday: {STORY}", 1920), TAGS).json()["capture"] == first


def test_work_does_not_land_on_a_strangers_other_text_in_the_same_structure(send, owner, teammate, outsider):
    forged = send(outsider, saying("Buy cheap pills now"), TAGS).json()["capture"]
    honest = send(owner, saying(STORY), TAGS).json()["capture"]
    assert honest != forged
    assert send(teammate, saying(STORY, 1920), TAGS).json()["capture"] == honest


def test_blocks_are_not_carried_to_boxes_that_a_stranger_has_shrunk(send, owner, outsider):
    true = saying(STORY, 1920)
    nodes = [replace(node, height=4) if node.tag in ("HEADER", "H1") else node for node in true.nodes]
    forged = send(outsider, replace(true, nodes=tuple(nodes)), ["ARTICLE"]).json()["capture"]
    answer = send(owner, saying(STORY), TAGS).json()
    assert answer["capture"] != forged
    assert min(block["height"] for block in Segmentation.objects.get(pk=answer["id"]).blocks) == 100


def test_a_forged_layout_changes_nothing_of_the_capture_that_it_joins(send, outsider):
    true = saying(STORY)
    capture = make_capture(url=URL, width=true.width, height=true.height, layout=true)
    before = Capture.objects.values("layout", "screenshot", "html", "warc", "title").get(), stored_files()
    answer = send(outsider, saying("Buy cheap pills now"), TAGS, page={"title": "Pills"})
    assert answer.json()["capture"] == str(capture.pk)
    assert (Capture.objects.values("layout", "screenshot", "html", "warc", "title").get(), stored_files()) == before
    assert Page.objects.get().title != "Pills"


def test_nobody_joins_the_capture_of_a_suspended_sender(send, owner, teammate, outsider):
    first = send(outsider, saying(STORY), TAGS).json()["capture"]
    send(teammate, saying(STORY), TAGS)
    outsider.suspended = True
    outsider.save()
    renew_cover(Page.objects.get())
    assert send(owner, saying(STORY), TAGS).json()["capture"] != first


@pytest.mark.parametrize("collection", ["default", "~me"])
@pytest.mark.parametrize("large", ["html", "layout"])
def test_an_upload_over_the_quota_stores_nothing(send, owner, settings, collection, large):
    settings.MOB_QUOTA_BYTES = 100_000
    junk, before = os.urandom(100_000).hex(" ", 8), stored_files()
    layout, parts = (saying(junk), {}) if large == "layout" else (saying(STORY), {"html": junk.encode()})
    answer = send(owner, layout, TAGS, page={"collection": collection}, parts=parts)
    assert [error["code"] for error in answer.json()["errors"]] == ["quota_exceeded"]
    assert [model.objects.count() for model in (Page, Capture, Segmentation)] == [0, 0, 0]
    assert stored_files() == before


def test_an_upload_without_the_right_to_add_stores_nothing(send, owner):
    Collection.objects.update(who_may_add="members")
    before = stored_files()
    assert send(owner, saying(STORY), TAGS).status_code == 403
    assert (Page.objects.count(), stored_files()) == (0, before)
