import pytest

from pageseg.assistance import is_among, joined, read_mark
from pageseg.errors import InputError


@pytest.mark.parametrize("name", ["vips", "VIPS", " Vips 2", "vips.1.g5", "vips.g10", "vips-v2", "vips 1, G = 5"])
def test_a_segmenter_is_known_at_any_version_granularity_and_case(name):
    assert is_among(name, ["bom", "vips"])
    assert is_among("vips", [name])


def test_a_trained_model_is_mobs_segmenter():
    assert is_among("mob", ["mob.fa2b3c4d"])
    assert is_among("MOB.1a2b3c4d.g3", ["mob.fa2b3c4d"])


@pytest.mark.parametrize(
    ("name", "other"), [("mobile", "mob"), ("vips-like", "vips"), ("net-50", "net-101"), ("1", "2")]
)
def test_another_segmenter_is_not_taken_for_it(name, other):
    assert not is_among(name, [other])


def test_marks_are_sorted_with_each_name_once():
    assert joined(["vips", "bom"], ["VIPS"], []) == joined(["VIPS"], ["bom", "vips"]) == ("VIPS", "bom")


@pytest.mark.parametrize(("given", "mark"), [(None, ()), ("", ()), (" vips", ("vips",)), ('["b", "a"]', ("a", "b"))])
def test_a_files_mark_is_read_in_every_form(given, mark):
    assert read_mark(given) == mark


@pytest.mark.parametrize("given", [True, 3, {"vips": 1}, [["vips"]], ["x" * 101], "[1]"])
def test_a_malformed_mark_is_refused_and_not_dropped(given):
    with pytest.raises(InputError, match="assisted_by"):
        read_mark(given)
