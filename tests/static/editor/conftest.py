import pytest

from tests.support.editor import layout_of, open_core

# A header, an article of two paragraphs beside a side bar, and a footer.
LAYOUT = layout_of(
    1000,
    1600,
    ("HEADER", 0, 0, 1000, 100, ("A", 20, 20, 100, 40)),
    (
        "MAIN",
        0,
        100,
        1000,
        400,
        ("DIV", 0, 100, 700, 400, ("ARTICLE", 0, 100, 700, 400, ("P", 20, 120, 600, 150), ("P", 20, 300, 600, 150))),
        ("ASIDE", 720, 100, 280, 400),
    ),
    ("FOOTER", 0, 1500, 1000, 100),
)


@pytest.fixture
def capture():
    return {"width": 1000, "height": 1600, "layout": LAYOUT}


@pytest.fixture
def editor(tab, capture):
    return open_core(tab, capture)
