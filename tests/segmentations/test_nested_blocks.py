from types import SimpleNamespace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.nesting import depth
from pageseg.rules import Refusal, Rules, check
from repository.collections import save_collection
from repository.models import Collection, Page
from repository.named_collections import get_or_add_collection
from repository.page_moves import move_pages
from segmentations.capture_clip import clip_to_capture
from segmentations.models import Best, Kind
from segmentations.previews import thumbnail_paths
from segmentations.segmentation_store import Draft, store_segmentation
from tests.support.site import ARTICLE, ASIDE, BLOCKS, FOOTER, HEADER, api_as, make_capture, pages_as, segment, settle

CARDS = (Block(0, 200, 350, 400, "item"), Block(350, 200, 350, 400, "item"))
PICTURE = Block(0, 200, 350, 200, "media")
TREE = (PICTURE, *BLOCKS, *CARDS)


@pytest.fixture
def shop(db):
    return get_or_add_collection("Shop", public=True, nested=True)[0]


@pytest.fixture
def front(shop):
    return make_capture(shop, title="Front page")


def send(user, blocks, **target):
    blocks = [block if isinstance(block, dict) else block.to_json() for block in blocks]
    return api_as(user).post("/api/v1/segmentations", {"granularity": 8, "blocks": blocks, **target}, format="json")


def turn(admin, collection, is_on):
    return api_as(admin).patch(f"/api/v1/collections/{collection.slug}", {"nested_blocks": is_on}, format="json")


def test_every_answer_names_the_parents_and_can_be_sent_back(front, admin):
    made = send(admin, TREE, capture=str(front.pk)).json()
    settle()
    client, address = api_as(), f"/api/v1/captures/{front.pk}"
    blocks = client.get(f"/api/v1/segmentations/{made['id']}").json()["blocks"]
    assert [block["parent"] for block in blocks] == [5, -1, -1, -1, -1, 2, 2]
    assert client.get(f"{address}/segmentations").json()["results"][0]["blocks"] == blocks
    best = client.get(f"{address}/best").json()["blocks"]
    inside = [(block["label"], best[block["parent"]]["label"]) for block in best if block["parent"] != -1]
    assert sorted(inside) == [("item", "article"), ("item", "article"), ("media", "item")]
    assert send(admin, blocks, capture=str(front.pk)).status_code == 201
    assert front.segmentations.get(is_current=True).blocks == [block.to_json() for block in TREE]


def test_a_flat_collection_names_the_remedy_and_no_parents(capture, owner):
    assert 'turn on \\"nested blocks\\"' in send(owner, TREE, capture=str(capture.pk)).text
    made = segment(capture, owner)
    assert api_as().get(f"/api/v1/segmentations/{made.pk}").json()["blocks"] == made.blocks


@pytest.mark.parametrize(
    ("block", "said"),
    [
        (HEADER, "Block 5 is the same box as block 1"),
        (Block(600, 300, 200, 200), "Block 5 crosses block 2"),
    ],
)
def test_a_refusal_says_how_the_blocks_clash(front, owner, block, said):
    with pytest.raises(Refusal, match=said):
        segment(front, owner, [*BLOCKS, block])


def test_a_block_in_the_notch_of_a_polygon_is_not_inside_it():
    corner = Block.from_polygons([[[(0, 0), (100, 0), (100, 50), (50, 50), (50, 100), (0, 100)]]])
    rules = Rules(100, 100, 0, nested=True)
    assert check([corner, Block(10, 10, 30, 30)], rules).errors == ()
    assert [error.code for error in check([corner, Block(40, 40, 30, 30)], rules).errors] == ["overlap"]


@pytest.mark.parametrize("details", [{"imported": True}, {"kind": Kind.ALGORITHM, "name": "mine"}])
def test_work_that_may_overlap_is_counted_by_its_top_level_too(front, owner, details):
    crossing = Block(600, 300, 200, 200)
    assert segment(front, owner, [ARTICLE, ASIDE, crossing, *CARDS], 9, **details).is_nested
    with pytest.raises(Refusal, match="4 top-level blocks"):
        segment(front, owner, [HEADER, ARTICLE, ASIDE, crossing], 9, **details)


def test_a_child_that_the_capture_makes_its_parent_is_left_out(shop, admin):
    capture = make_capture(shop, url="https://shop.example/")
    page = {"url": "https://shop.example/", "width": 1000, "height": 2020, "collection": "shop"}
    logo = Block(0, 1800, 100, 100)
    made = send(admin, [Block(0, 1800, 1000, 205, "nav"), Block(0, 1800, 1000, 220, "footer"), logo], page=page).json()
    assert capture.segmentations.get().as_blocks() == (FOOTER, logo)
    told = {(each["code"], each.get("block")): each["message"] for each in made["warnings"]}
    assert told.keys() == {("no_label", 1), ("low_coverage", None), ("clipped", 0), ("clipped", None)}
    assert told["clipped", None].startswith("Block 1 is left out")


_spans = st.lists(st.sampled_from([0, 10, 28, 29, 30, 31, 34, 40]), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.lists(st.tuples(_spans, _spans), min_size=2, max_size=20))
def test_a_clipped_tree_obeys_the_rules(boxes):
    blocks = []
    for (left, right), (top, bottom) in boxes:
        more = [*blocks, Block.from_edges(left, top, right, bottom)]
        blocks = blocks if check(more, Rules(40, 40, 0, nested=True)).errors else more
    assume(blocks)
    kept, _warnings = clip_to_capture(blocks, (), SimpleNamespace(width=30, height=30), nested=True)
    assert check(kept, Rules(30, 30, 0, nested=True)).errors == ()
    assert depth(kept) <= depth(blocks)


def test_nesting_stays_on_until_the_nested_work_has_moved(shop, front, admin, owner, collection):
    segment(front, owner, TREE)
    segment(front, owner, BLOCKS)
    refused = turn(admin, shop, False)
    assert (refused.status_code, "1 page has nested blocks: “Front page”" in refused.text) == (400, True)
    with pytest.raises(InputError, match="“Front page” has nested blocks, and “News” is flat"):
        move_pages(admin, shop.pages.all(), collection)
    assert turn(admin, collection, True).json()["nested_blocks"]
    move_pages(admin, shop.pages.all(), Collection.objects.get(pk=collection.pk))
    assert Page.objects.get().collection == collection
    assert turn(admin, shop, False).json()["nested_blocks"] is False


def test_a_segmenters_tree_does_not_keep_nesting_on(shop, front, admin):
    stored = store_segmentation(front, Draft(blocks=TREE, kind=Kind.ALGORITHM, name="mob"))
    assert turn(admin, shop, False).json()["nested_blocks"] is False
    stored.refresh_from_db()
    assert (stored.is_nested, stored.as_blocks()) == (True, tuple(TREE))


def test_a_change_of_mind_counts_the_votes_again_and_imported_overlaps_do_not_bar_it(collection, capture, admin, owner):
    segment(capture, owner, TREE, imported=True)
    settle()
    flat = Best.objects.get().blocks
    turn(admin, collection, True)
    settle()
    assert set(Best.objects.get().as_blocks()) == set(TREE)
    assert turn(admin, collection, False).status_code == 200
    settle()
    assert Best.objects.get().blocks == flat


def test_a_tree_that_was_checked_before_nesting_was_turned_off_is_refused(front, admin, owner):
    stored = Collection.objects.get(slug="shop")
    stored.nested_blocks = False
    save_collection(admin, stored)
    with pytest.raises(Refusal, match="just stopped allowing"):
        segment(front, owner, TREE)


def test_a_command_that_wants_nesting_refuses_a_flat_collection(collection):
    with pytest.raises(InputError, match="is flat"):
        get_or_add_collection("News", nested=True)


@pytest.mark.parametrize(
    ("levels", "listed"), [("", [2, 3, 6, 1, 7, 4, 5]), ("2", [2, 3, 6, 7, 4, 5]), ("1", [2, 3, 4, 5])]
)
def test_the_viewer_lists_the_tree_down_to_a_level(front, owner, levels, listed):
    page = pages_as().get(f"{segment(front, owner, TREE).get_absolute_url()}&levels={levels}").text
    numbers = [[int(part[0]) for part in page.split(f'<{tag} data-block="')[1:]] for tag in ("tr", "g")]
    assert numbers == [listed, [number for number in (2, 3, 4, 5, 6, 7, 1) if number in listed]]


def test_a_thumbnail_keeps_the_outer_blocks_of_a_crowded_page(front):
    cards = [Block(10 * number, 0, 10, 10, "item") for number in range(50)]
    blocks = [block.to_json() for block in (*cards, HEADER, ASIDE)]
    paths = thumbnail_paths(front, blocks, {"aside": "#000001", "header": "#000002"})
    assert ("#000001" in paths, "#000002" in paths, paths.count("Z")) == (True, True, 40)
