"""Searching pages that are at hand, with no site."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pageseg.mining.outline import Outline
from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import SearchPage, passages_of
from pageseg.mining.search.ranked_pages import Hit, Search
from pageseg.mining.site_templates import own_text


def search(outlines: Sequence[Outline], *queries: str, count: int = 10) -> list[list[Hit]]:
    """For each query, the pages whose own text answers it best. A hit's `key` is the position of its outline."""

    def load(keys: list[int]) -> dict[int, SearchPage]:
        return {key: pages[key] for key in keys}

    pages = [SearchPage(outline.title, passages_of(outline, own_text(outline))) for outline in outlines]
    with TemporaryDirectory() as folder:
        index = SearchIndex(Path(folder))
        index.follow({"all": "1"}, lambda scope: range(len(pages)), load)
        searches = (Search(index, load, query, ["all"]) for query in queries)
        return [each.hits(each.ranking(count)) for each in searches]
