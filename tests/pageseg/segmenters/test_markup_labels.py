import pytest

from pageseg.layout import Node
from pageseg.segmenters.markup_labels import declared_label


@pytest.mark.parametrize(
    ("tag", "attributes", "label"),
    [
        ("NAV", {}, "nav"),
        ("DIV", {"role": "contentinfo"}, "footer"),
        ("DIV", {"id": "topAd_2"}, "ad"),
        ("DIV", {"class": "no-ads"}, None),
        ("DIV", {"class": "shadow download"}, None),
        ("BODY", {"class": "sidebar"}, None),
    ],
)
def test_markup_declares_a_label(tag, attributes, label):
    assert declared_label(Node(0, 0, 9, 9, tag, "/", -1, attributes=attributes)) == label
