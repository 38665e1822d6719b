import json
from dataclasses import replace

import pytest

from accounts.users import add_user
from campaigns.models import Reliability
from pageseg.formats import webis
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import DataSet, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from repository.collections import save_collection
from segmentations.models import Segmentation
from tests.support.site import ARTICLE, HEADER, api_as, segment, settle

CARDS = [Block(100, 400 + 300 * row, 400, 250, "article") for row in range(4)]
GRIDS = [Block(0, top, 700, 1800 - top, "section") for top in (200, 260, 320)]
VOTES = ["majority", "weighted"]


@pytest.fixture
def nested(capture, owner):
    collection = capture.page.collection
    collection.nested_blocks = True
    save_collection(owner, collection)
    return capture


def best(capture, method):
    def ask():
        return api_as().get(f"/api/v1/captures/{capture.pk}/best", {"method": method}).json()

    ask()
    settle()
    return [(Block.from_json(block), block["parent"]) for block in ask()["blocks"]]


def test_the_votes_give_a_tree_and_fusion_its_top_level(nested):
    for name, blocks in zip("abc", ([ARTICLE, *CARDS], CARDS, [ARTICLE]), strict=True):
        segment(nested, add_user(name), [HEADER, *blocks])
    for method in VOTES:
        assert best(nested, method) == [(HEADER, -1), (ARTICLE, -1), *((card, 1) for card in CARDS)]
    assert best(nested, "fusion") == [(HEADER, -1), (ARTICLE, -1)]


def test_the_tree_keeps_to_the_granularity(nested):
    for name, grid in zip("abc", GRIDS, strict=True):
        segment(nested, add_user(name), [grid, *CARDS], granularity=9)
    for method in VOTES:
        assert best(nested, method) == [(GRIDS[0], -1), *((card, 0) for card in CARDS)]


def test_further_levels_change_neither_points_nor_reliability(nested):
    copies = [replace(ARTICLE, width=700 - 4 * step) for step in (1, 2)]
    for name, blocks in zip("abc", ([], CARDS, copies), strict=True):
        segment(nested, add_user(name), [HEADER, ARTICLE, *blocks])
    best(nested, "weighted")
    assert list(Segmentation.objects.values_list("support", flat=True)) == [8, 8, 8]
    assert len({row.person.reliability for row in Reliability.objects.all()}) == 1


@pytest.mark.parametrize("method", VOTES)
def test_the_command_gives_a_tree_unless_told_not_to(mob, method):
    crowd = webis.write(webis.WebisPage("p", 1000, 2000, dict.fromkeys("ab", (ARTICLE, *CARDS)))).decode()

    def parents(*options):
        written = json.loads(mob("consensus", "-", "--method", method, *options, stdin=crowd).stdout)
        return [block.get("parent") for block in written["mob"]["details"][method]["blocks"]]

    assert (parents(), parents("--flat")) == ([-1, 0, 0, 0, 0], [None])


def test_the_command_keeps_to_the_granularity_of_an_export(mob, tmp_path):
    work = tuple(SegmentationRecord("manual", str(grid.y), (grid, *CARDS), 9) for grid in GRIDS)
    page = PageRecord("p", Snapshot(1000, 2000), work, nested_blocks=True)
    write_data_set(DataSet("export", [page]), "webis", tmp_path / "export.jsonl")
    blocks = json.loads(mob("consensus", tmp_path / "export.jsonl").stdout)["mob"]["details"]["majority"]["blocks"]
    assert [(block["parent"], block["geometric_score"]) for block in blocks] == [(-1, 1), *[(0, 3)] * 4]
