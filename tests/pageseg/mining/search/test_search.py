import io
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pageseg.errors import InputError
from pageseg.mining.search import index as index_module
from pageseg.mining.search.analysis import terms, tokens
from pageseg.mining.search.cuttings import cut_out
from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import Passage, SearchPage
from pageseg.mining.search.ranked_pages import Search


class Shelf:
    """Pages in one scope, with an index that follows them."""

    def __init__(self, folder):
        self.folder, self.pages = folder, {}

    def load(self, keys):
        return {key: self.pages[key] for key in keys}

    def hold(self, *texts):
        for text in texts:
            passages = [Passage(part, number, number) for number, part in enumerate(text.split("|"))]
            self.pages[len(self.pages)] = SearchPage("", passages)

    def search(self, query, **options):
        index = SearchIndex(self.folder)
        assert index.follow({"all": repr(self.pages)}, lambda scope: self.pages, self.load)
        return Search(index, self.load, query, ["all"], **options)

    def keys(self, query, **options):
        return [key for key, _ in self.search(query, **options).ranking(10)]


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path / "index")


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("La estación de tren", "ESTACION"),
        ("un cafe noir", "cafe\u0301"),
        ("Un thé vert", "thé vert"),
        ("Straße und Œuvre", "strasse"),
        ("She was running", "runs"),
        ("网页分割对信息检索很有帮助", "检索"),
        ("我用iPhone看猫", "猫"),
        ("我用iPhone看猫", "iphone"),
        ("To be or not to be", "to be"),
        ("drop table", '"drop" AND (table* OR -:^'),
    ],
)
def test_a_page_is_found_however_the_query_is_spelled(shelf, text, query):
    shelf.hold("something else, 检查 索引", text)
    assert shelf.keys(query) == [1]


def test_rare_words_and_more_matches_rank_first(shelf):
    shelf.hold("wing flow", "flow heat", "flow plate", "wing slipstream flow")
    assert shelf.keys("the slipstream flow of a wing")[:2] == [3, 0]


def test_a_hit_has_the_matching_block_with_its_words_marked(shelf):
    shelf.hold("About cats|" + "filler " * 50 + "The señor's dogs bark|About birds")
    search = shelf.search("senor dog")
    (hit,) = search.hits(search.ranking(10))
    assert hit.match.text.endswith("dogs bark")
    assert [text for text, is_term in hit.match.excerpt if is_term] == ["señor", "dogs"]


def test_feedback_from_blocks_keeps_to_the_topic_and_from_pages_drifts(shelf):
    shelf.hold("volcano lava|football goal", "volcano lava|football match", "lava", "football", *["other"] * 20)
    assert shelf.search("volcano", feedback="vips").added_words == ("lava",)
    assert set(shelf.keys("volcano", feedback="dom")) == {0, 1, 2}
    assert set(shelf.keys("volcano", feedback="page")) == {0, 1, 2, 3}


def test_feedback_works_where_the_blocks_outnumber_the_pages(shelf):
    shelf.hold("volcano lava|volcano ash|volcano crater|volcano lava|volcano smoke", "lava")
    assert shelf.keys("volcano", feedback="dom") == [0, 1]


def test_pages_that_are_not_allowed_give_neither_hits_nor_terms(shelf):
    shelf.hold(*["volcano volcano secret"] * 50, "volcano lava and much more", *["other"] * 200)
    search = shelf.search("volcano", feedback="page", allowed=lambda keys: {key for key in keys if key >= 50})
    assert [key for key, _ in search.ranking(10)] == [50]
    assert "secret" not in search.added_words


def test_a_score_tells_nothing_of_other_scopes_or_of_removed_pages(shelf):
    shelf.hold("merger plan", "holiday plan", "merger news", "other news")
    index = SearchIndex(shelf.folder)
    for hidden in ([2], [3]):
        keys = {"open": [0, 1], "closed": hidden}
        index.follow({"open": "1", "closed": str(hidden)}, keys.get, shelf.load)
        scores = dict(Search(index, shelf.load, "merger holiday", ["open"]).ranking(10))
        assert scores == {0: pytest.approx(scores[1]), 1: scores[1]}


def test_the_index_follows_removals_and_is_rebuilt_when_lost_or_damaged(shelf):
    shelf.hold("apple", "apple pie")
    assert shelf.keys("apple") == [0, 1]
    del shelf.pages[0]
    assert shelf.keys("apple") == [1]
    next(shelf.folder.rglob("meta.json")).write_text("{")
    assert shelf.keys("apple") == [1]
    next(shelf.folder.rglob("*.idx")).write_bytes(b"")
    assert shelf.keys("apple") == [1]
    shutil.rmtree(shelf.folder)
    assert shelf.keys("apple") == [1]


def test_an_index_that_ran_out_of_time_goes_on_from_there(shelf, monkeypatch):
    monkeypatch.setattr(index_module, "_LOAD_BATCH", 2)
    shelf.hold("a1", "a2", "a3")
    index = SearchIndex(shelf.folder)
    assert [index.follow({"all": "1"}, lambda scope: shelf.pages, shelf.load, seconds=0) for _ in "12"] == [False, True]
    assert len(Search(index, shelf.load, "a1 a2 a3", ["all"]).ranking(10)) == 3


def test_bad_questions_are_refused(shelf):
    with pytest.raises(InputError, match="Shorten"):
        shelf.search("word " * 1000)
    with pytest.raises(InputError, match="page, dom, vips"):
        shelf.search("word", feedback="blocks")


@given(st.text())
def test_terms_have_no_spaces_and_agree_with_their_places(text):
    assert terms(text) == [term for term, _, _ in tokens(text)]
    assert all(term and term.split() == [term] for term in terms(text))


def test_a_cutting_shows_the_block_across_bands():
    picture, png = Image.new("RGB", (300, 2000), "white"), io.BytesIO()
    picture.paste("red", (50, 1000, 250, 1100))
    picture.save(png, "PNG")
    cutting = Image.open(io.BytesIO(cut_out(png.getvalue(), (50, 1000, 250, 1100))))
    assert cutting.size == (224, 124)
    assert [cutting.getpixel((100, y))[1] < 100 for y in (3, 20, 100, 120)] == [False, True, True, False]
