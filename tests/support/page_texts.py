"""The words that each feature reads in a page."""

from pageseg.mining.acquisition.document import Document
from pageseg.mining.outline import outline_of_html
from pageseg.mining.search.passages import passages_of
from pageseg.mining.wrappers.tree import read_tree


def words_by_feature(html):
    outline = outline_of_html(html)
    blocks = [block for block in read_tree(html).children if block.tag != "title"]
    texts = {
        "main text": [chunk.text for chunk in outline.chunks],
        "search": [passage.text for passage in passages_of(outline, range(len(outline.chunks)), None, ())],
        "wrappers": [text for block in blocks for text in block.texts()],
        "acquisition": [line.text for line in Document(html).text.lines],
    }
    return {feature: " ".join(" ".join(parts).split()) for feature, parts in texts.items()}
