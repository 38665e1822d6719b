from hypothesis import given
from hypothesis import strategies as st

from pageseg.splits import split_sites

SITES = st.dictionaries(st.text("abcdef", min_size=1), st.integers(1, 20), min_size=2)


@given(SITES, st.floats(0.01, 0.99))
def test_both_splits_have_pages_and_the_share_is_met_to_one_site(pages, share):
    splits = split_sites(pages, share)
    assert set(splits.values()) == {"train", "test"}
    tested = sum(count for site, count in pages.items() if splits[site] == "test")
    assert abs(tested - share * sum(pages.values())) <= max(pages.values())
    assert splits == split_sites(dict(reversed(pages.items())), share)


@given(SITES, SITES)
def test_sites_stay_where_they_were_when_a_collection_grows(first, more):
    earlier = split_sites(first, 0.3)
    assert earlier.items() <= split_sites(first | more, 0.3, earlier).items()


@given(SITES)
def test_all_or_nothing_can_be_held_out(pages):
    assert [set(split_sites(pages, share).values()) for share in (0, 1)] == [{"train"}, {"test"}]


@given(st.integers(1, 20), st.floats(0, 0.99))
def test_a_lone_site_is_for_training(pages, share):
    assert split_sites({"a": pages}, share) == {"a": "train"}
