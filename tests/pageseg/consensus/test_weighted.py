import json
import random
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.simulated_crowd import MISDRAWS, volunteers
from pageseg.consensus.comparison import compare
from pageseg.consensus.majority import majority
from pageseg.consensus.weighted import Crowd, Person, Poll, learn, take_poll, vote
from pageseg.consensus.weighted.choices import Clash, assemble, by_place
from pageseg.consensus.weighted.enough_people import Quota, Verdict
from pageseg.formats import webis
from pageseg.geometry import Block

LABELS = ("header", "nav", "article", "aside", "footer")
TRUTH = [Block(20 + n % 2 * 600, 20 + n // 2 * 300, 560, 260, LABELS[n % 5]) for n in range(10)]
CAREFUL, CARELESS = Person(0.97, 0.01, 0.98), Person(0.35, 0.65, 0.2)

_places, _sizes = st.integers(0, 12).map(lambda n: 20 * n), st.integers(1, 8).map(lambda n: 25 * n)
_blocks = st.builds(Block, _places, _places, _sizes, _sizes, st.sampled_from([None, *LABELS[:3]]))
pages = st.dictionaries(st.sampled_from("abcde"), st.lists(_blocks, max_size=5), max_size=5)


def blocks_of(best):
    return [voted.block for voted in best]


def simulate(careful, careless, style="displaced", count=8):
    chance, people = random.Random(1), volunteers(careful, careless)
    return [{each.name: each.draw(TRUTH, LABELS, chance, MISDRAWS[style]) for each in people} for _ in range(count)]


def errors_of_both(work):
    polls = [take_poll(page) for page in work]
    crowd = learn(polls)
    ours = [compare(blocks_of(vote(poll, crowd).best), TRUTH) for poll in polls]
    assert not any(each.relabelled for each in ours)
    theirs = [compare(blocks_of(majority(list(page.values()))), TRUTH) for page in work]
    return sum(each.errors for each in ours), sum(each.errors for each in theirs)


@pytest.mark.parametrize("style", MISDRAWS)
def test_two_careful_people_outweigh_three_careless_ones(style):
    ours, theirs = errors_of_both(simulate(2, 3, style))
    assert ours <= theirs / 4


def test_it_is_no_worse_than_the_majority_with_careful_people():
    ours, theirs = errors_of_both(simulate(5, 0))
    assert ours <= theirs


def test_it_learns_each_persons_rates():
    crowd = learn(take_poll(page) for page in simulate(2, 3, count=30))
    careful, careless = crowd.person("person 0"), crowd.person("person 4")
    assert (careful.recall, careful.strays, careful.label_accuracy) == pytest.approx((0.97, 0, 1), abs=0.04)
    assert (careless.recall, careless.strays, careless.label_accuracy) == pytest.approx((0.35, 0.65, 0.2), abs=0.1)
    assert careful.pages == 30


def test_it_learns_a_confusion_and_discounts_that_label_only():
    confused = [replace(block, label="nav") if block.label == "aside" else block for block in TRUTH]
    slipshod = [
        [replace(block, label="header") if index == page else block for index, block in enumerate(TRUTH)]
        for page in range(10)
    ]
    crowd = learn(take_poll({"a": TRUTH, "b": TRUTH, "confused": confused, "slipshod": own}) for own in slipshod)
    assert crowd.person("confused").confusions["aside"] == {"nav": 20}

    def label(by_confused, by_slipshod):
        work = {"confused": [Block(0, 0, 9, 9, by_confused)], "slipshod": [Block(0, 0, 9, 9, by_slipshod)]}
        return vote(take_poll(work), crowd).best[0].block.label

    assert label("nav", "aside") == "aside"
    assert label("footer", "header") == "footer"


def test_a_reference_teaches_and_does_not_vote():
    poll = take_poll({"a": TRUTH[:2]}, reference=TRUTH)
    assert learn([poll] * 10).person("a").recall == pytest.approx(0.2, abs=0.03)
    assert learn([take_poll({"a": TRUTH[:2]})]) == Crowd()
    assert blocks_of(vote(poll, Crowd()).best) == TRUTH[:2]


def test_edges_follow_the_more_reliable_people():
    off = [replace(TRUTH[0], x=35)]
    crowd = Crowd({"a": CAREFUL, "x": CARELESS, "y": CARELESS})
    (voted,) = vote(take_poll({"a": TRUTH[:1], "x": off, "y": off}), crowd).best
    assert (voted.block, voted.geometric_score, voted.semantic_score) == (TRUTH[0], 3, 3)


def test_even_careless_people_keep_what_they_all_drew():
    crowd = Crowd({"x": CARELESS, "y": CARELESS})
    for work in ({"x": TRUTH}, {"x": TRUTH, "y": TRUTH}):
        assert blocks_of(vote(take_poll(work), crowd).best) == TRUTH


def test_hundreds_of_people_on_a_page_do_not_overflow():
    poll = take_poll({str(number): TRUTH[:3] for number in range(400)})
    assert blocks_of(vote(poll, learn([poll])).best) == TRUTH[:3]


@pytest.mark.filterwarnings("error")
@given(st.lists(pages, min_size=1, max_size=3))
def test_any_work_gives_disjoint_blocks_in_any_order(work):
    polls = [take_poll(page, nested=False) for page in work]
    result = vote(polls[0], learn(polls))
    assert 0 <= result.doubt <= 1
    for a, b in combinations(blocks_of(result.best), 2):
        assert a.to_shape().intersection(b.to_shape()).area == 0
    turned = [take_poll({name: page[name][::-1] for name in reversed(page)}, nested=False) for page in reversed(work)]
    stored = [Poll.from_json(json.loads(json.dumps(poll.to_json()))) for poll in turned]
    assert vote(stored[-1], learn(stored)).best == result.best
    assert sum(map(len, by_place(result.variants))) == len(result.variants)


@pytest.mark.parametrize(
    ("work", "quota", "verdict"),
    [
        ({"a": TRUTH}, Quota(5, 7), Verdict.OPEN),
        ({"a": TRUTH}, Quota(1, 1), Verdict.AGREED),
        ({"new": TRUTH, "newer": TRUTH}, Quota(5, 7), Verdict.AGREED),
        ({"new": TRUTH, "newer": TRUTH}, Quota(5, 7, closes_early=False), Verdict.OPEN),
        ({"new": TRUTH, "newer": TRUTH[:7]}, Quota(5, 7), Verdict.OPEN),
        ({"a": TRUTH, "b": TRUTH[:9]}, Quota(5, 7), Verdict.AGREED),
        ({"a": TRUTH, "b": [replace(block, label="ad") for block in TRUTH]}, Quota(5, 7), Verdict.OPEN),
        ({"x": TRUTH[:4], "y": TRUTH[3:]}, Quota(2, 3), Verdict.OPEN),
        ({"x": TRUTH[:4], "y": TRUTH[3:]}, Quota(2, 2), Verdict.DISPUTED),
    ],
)
def test_a_page_closes_when_its_result_is_sure(work, quota, verdict):
    crowd = Crowd({"a": CAREFUL, "b": CAREFUL, "x": CARELESS, "y": CARELESS}, recall=0.6)
    poll = take_poll(work)
    assert quota.judge(poll, vote(poll, crowd), crowd) is verdict


def test_picks_that_touch_are_trimmed_and_rivals_are_refused():
    small, large = Block(0, 0, 100, 50), Block(0, 45, 100, 200)
    assert assemble({"1": large, "2": small}) == [small, Block(0, 50, 100, 195)]
    with pytest.raises(Clash, match="1 and 2"):
        assemble({"1": large, "2": Block(0, 100, 100, 50)})


def test_on_real_pages_it_keeps_at_least_as_many_blocks_as_the_majority(shared_data):
    paths = sorted(shared_data.glob("crowd/*/annotations.json"))
    assert paths
    for path in paths:
        work = webis.read(path.read_bytes()).segmentations
        poll = take_poll(work)
        assert len(vote(poll, learn([poll])).best) >= len(majority(list(work.values())))


def test_the_command_learns_from_the_other_pages_of_a_folder(mob, tmp_path):
    wrong = [Block(0, 0, 1200, 1600)]
    outvoted = {"person 0": TRUTH, "person 3": wrong, "person 4": wrong}
    for number, page in enumerate([outvoted, *simulate(2, 3)]):
        (tmp_path / str(number)).mkdir()
        (tmp_path / f"{number}/page.json").write_bytes(webis.write(webis.WebisPage(str(number), 1400, 1800, page)))

    def count(*options):
        done = mob("consensus", tmp_path / "0/page.json", "--method", "weighted", *options)
        return len(json.loads(done.stdout)["segmentations"]["weighted"])

    assert (count(), count("--learn-from", tmp_path)) == (1, len(TRUTH))
