import pytest

from pageseg.dom.cues import declared_label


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
    assert declared_label(tag, attributes) == label
