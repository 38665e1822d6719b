import pytest

from pageseg.default_labels import default_label


@pytest.mark.parametrize(
    ("name", "label"), [("LinkList", "nav"), ("Side-bar", "aside"), ("AD", "ad"), ("Recipe", "Recipe"), (None, None)]
)
def test_other_vocabularies_map_to_the_default_labels(name, label):
    assert default_label(name) == label
