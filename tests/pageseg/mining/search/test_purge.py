import pytest
import tantivy

from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import SearchPage


@pytest.mark.parametrize("erased", [1, 20, 50, 71])
def test_an_erased_page_s_words_leave_the_index_and_the_others_stay(tmp_path, erased):
    index, keys = SearchIndex(tmp_path), set()

    def follow(erasures):
        def load(wanted):
            return {key: SearchPage(f"common word{key}", []) for key in wanted}

        assert index.follow({"news": f"{len(keys)} {erasures}"}, lambda scope: keys, load, erasures=erasures)

    def holders(word):
        (description,) = tmp_path.glob("*/meta.json")
        return tantivy.Index.open(str(description.parent)).searcher().doc_freq("content", word)

    for size in (3, 40, 45, 70, 72):
        keys |= set(range(size))
        follow("none")
    assert holders(f"word{erased}") == 1
    keys.remove(erased)
    follow("one")
    assert (holders(f"word{erased}"), holders("common"), len(index.within(["news"]))) == (0, 71, 71)
