import pytest

from evaluation.automatic.model_train import ground_truth
from evaluation.automatic.models import TrainedModel
from pageseg import Block, segment_tree
from pageseg.nesting import depth, top_level
from pageseg.segmenters import vips
from pageseg.segmenters.learned import model_file
from repository import files
from tests.compatibility.storing import STORED
from tests.support.drawn_pages import demo_page, news_page
from tests.support.site import api_as, make_capture, pages_as, segment, settle


@pytest.fixture
def page(collection):
    return make_capture(collection, demo_page())


def stored(user, capture, **body):
    answer = api_as(user).post(f"/api/v1/captures/{capture.pk}/segment", body).json()
    return [Block.from_json(block) for block in answer["blocks"]]


def boxes(blocks):
    return {(block.x, block.y, block.width, block.height) for block in blocks}


def allow_nesting(collection):
    collection.nested_blocks = True
    collection.save()


def test_anybody_gets_the_library_s_tree(page):
    assert api_as().get(f"/api/v1/captures/{page.pk}/tree").json()["tree"] == segment_tree(demo_page().layout).to_json()


def test_a_model_gives_its_tree_only_to_those_who_see_it(page, private_collection, admin, evaluator, add_news):
    add_news(private_collection)
    api_as(admin).post("/api/v1/collections/secret/models")
    settle()
    model = TrainedModel.objects.get()
    address, tab = (
        f"/api/v1/captures/{page.pk}/tree?model={model.pk}",
        f"/captures/{page.pk}/tree/?segmenter={model.pk}",
    )
    tree = segment_tree(demo_page().layout, model_file.read(files.read(model.file)))
    assert api_as(admin).get(address).json() == {"version": model.version, "tree": tree.to_json()}
    assert pages_as(admin).get(tab).text.count("data-parent") == len(tree)
    assert api_as(evaluator).get(address).status_code == 404
    assert "data-parent" not in pages_as(evaluator).get(tab).text


def test_the_tab_shows_vips_in_the_same_way(page):
    layout = demo_page().layout
    tree = vips.tree_with_cuts(layout)
    assert pages_as().get(f"/captures/{page.pk}/tree/?segmenter=vips").text.count("data-parent") == len(tree)
    for granularity in range(11):
        cut = [Block.from_json(node) for node in tree if granularity in node["granularities"]]
        assert set(cut) == set(vips.segment(layout, granularity))


def test_what_has_no_tree_is_refused_with_the_cause(capture, page):
    assert "no layout" in api_as().get(f"/api/v1/captures/{capture.pk}/tree").json()["errors"][0]["message"]
    assert "no layout" in pages_as().get(f"/captures/{capture.pk}/tree/").text
    assert api_as().get(f"/api/v1/captures/{page.pk}/tree?model=mine").status_code == 400
    for query in ("segmenter=bom", "granularity=11"):
        assert "Select a valid choice" in pages_as().get(f"/captures/{page.pk}/tree/?{query}").text


def test_a_nested_collection_stores_the_tree_below_the_cut(page, collection, evaluator):
    flat = stored(evaluator, page, granularity=8)
    allow_nesting(collection)
    nested = stored(evaluator, page, granularity=8)
    assert (depth(flat), set(top_level(nested))) == (1, set(flat))
    assert boxes(flat) < boxes(nested) <= boxes(segment_tree(demo_page().layout).below(8))
    assert depth(stored(evaluator, page, algorithm="vips", granularity=8)) == 1


def test_training_gets_whole_nested_segmentations(collection, owner, evaluator):
    allow_nesting(collection)
    drawn = {}
    for layout, coarse, _ in map(news_page, range(2)):
        capture = make_capture(collection, url=layout.url, width=layout.width, height=layout.height, layout=layout)
        largest = max(coarse, key=lambda block: block.area)
        drawn[capture.pk] = {*coarse, Block(largest.x, largest.y, largest.width / 2, largest.height / 2, "article")}
        segment(capture, owner, list(drawn[capture.pk]), 8)
    settle()
    found = ground_truth(collection, "", lambda rows, _total: rows)
    assert {capture.pk: set(truth.blocks) for capture, _layout, (truth,) in found} == drawn
    api_as(evaluator).post("/api/v1/collections/news/models")
    settle()
    assert TrainedModel.objects.get().pages == 2


def test_a_model_of_0_1_0_stores_flat_blocks_and_says_why_it_has_no_tree(page, collection, evaluator):
    data = (STORED / "0.1.0" / "model.npz").read_bytes()
    facts = {"version": model_file.version(data), "pages": 2, "granularities": [8], "labels": []}
    model = TrainedModel.objects.create(collection=collection, file=files.store(data, ".npz"), **facts)
    flat = stored(evaluator, page, granularity=3, model=model.pk)
    allow_nesting(collection)
    assert stored(evaluator, page, granularity=3, model=model.pk) == flat
    refusal = api_as(evaluator).get(f"/api/v1/captures/{page.pk}/tree?model={model.pk}")
    assert (refusal.status_code, "Train it again" in refusal.text) == (400, True)
    assert "Train it again" in pages_as(evaluator).get(f"/captures/{page.pk}/tree/?segmenter={model.pk}").text
