import pytest

from campaigns.feedback import feedback_on, work_of
from pageseg.geometry import Block
from segmentations.truth import approved
from tests.support.campaigns import do_next, join, make_gold, start, task_of
from tests.support.site import ARTICLE, ASIDE, BLOCKS, FOOTER, HEADER, pages_as

GRID = Block(0, 400, 700, 1200, "section")
CARDS = (Block(0, 400, 350, 400, "item"), Block(350, 400, 350, 400, "item"))
TALL_CARD = Block(350, 400, 350, 500, "item")
TREE = (HEADER, ARTICLE, GRID, *CARDS, ASIDE, FOOTER)


@pytest.fixture
def campaign(collection, capture, evaluator, owner, teammate):
    collection.nested_blocks = True
    collection.save()
    made = start(collection, evaluator, granularity=8, people_per_page=3, most_people=3)
    join(made, owner, teammate)
    return made


@pytest.fixture
def sheet(campaign, capture, evaluator, owner, teammate):
    do_next(campaign, join(campaign, "third")[0], (*BLOCKS, GRID, CARDS[0], TALL_CARD))
    do_next(campaign, owner, TREE)
    do_next(campaign, teammate, TREE)
    return pages_as(evaluator).get(task_of(campaign, capture).get_absolute_url())


def options_of(sheet):
    return {each.name: each for place in sheet.context["places"] for each in place.options}


def post(sheet, names):
    options = options_of(sheet)
    labels = {f"label-{name}": options[name].label for name in names}
    picks = [f"{name} {options[name].box}" for name in names]
    return sheet.client.post(sheet.request["PATH_INFO"], {"pick": picks, **labels})


def test_the_sheet_is_a_tree_in_which_only_versions_of_one_block_are_rivals(sheet):
    assert {name: (each.shape.block, each.shape.inside, each.rivals) for name, each in options_of(sheet).items()} == {
        "1.1": (HEADER, None, []),
        "2.1": (ARTICLE, None, []),
        "3.1": (GRID, 2, []),
        "4.1": (CARDS[0], 3, []),
        "5.1": (CARDS[1], 3, ["5.2"]),
        "5.2": (TALL_CARD, 3, ["5.1"]),
        "6.1": (ASIDE, None, []),
        "7.1": (FOOTER, None, []),
    }


def test_approving_the_ticked_blocks_keeps_the_tree(sheet):
    post(sheet, [name for name, each in options_of(sheet).items() if each.is_picked])
    assert (set(approved().get().as_blocks()), approved().get().is_nested) == (set(TREE), True)


def test_a_gold_page_tells_which_inner_blocks_were_missed(campaign, capture, owner):
    make_gold(campaign, capture, TREE)
    campaign.training_pages = 1
    campaign.save()
    do_next(campaign, owner, (*BLOCKS, GRID, CARDS[0]))
    task = task_of(campaign, capture)
    assert [(shape.block, shape.inside) for shape in feedback_on(task, work_of(task, owner)).missed] == [(CARDS[1], 3)]
