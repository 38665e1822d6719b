import pytest

from pageseg.dom.cues import Cue, declared_label, describe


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


@pytest.mark.parametrize(
    ("classes", "cue"),
    [
        ("pull-quote", Cue.ASIDE),
        ("side_bar", Cue.ASIDE),
        ("side-quote", Cue.NONE),
        ("screen-reader-text", Cue.FURNITURE),
        ("screen-only", Cue.NONE),
    ],
)
def test_two_words_make_a_cue_only_in_their_own_phrase(classes, cue):
    assert describe("div", "", classes, "")[1] == cue
