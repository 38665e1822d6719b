import pytest

from tests.support.drawn_pages import news_page
from tests.support.site import make_capture, segment, settle


@pytest.fixture
def add_news(owner):
    """Adds generated pages to a collection. The owner segments them at granularity 8."""

    def add(collection, count=3):
        captures = []
        for seed in range(count):
            layout, coarse, _ = news_page(seed, stories=range(seed + 3))
            captures.append(
                make_capture(collection, url=layout.url, width=layout.width, height=layout.height, layout=layout)
            )
            segment(captures[-1], owner, coarse, 8)
        settle()
        return captures

    return add
