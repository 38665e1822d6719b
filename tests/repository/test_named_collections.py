import pytest

from pageseg.errors import InputError
from repository.models import Collection
from repository.named_collections import foreseen_collection, get_or_add_collection

pytestmark = pytest.mark.usefixtures("db")


@pytest.mark.parametrize(("wish", "public"), [(None, False), (False, False), (True, True)])
def test_a_new_one_is_public_only_on_request_and_stays_as_it_is(wish, public):
    made, is_new = get_or_add_collection("Crawl", public=wish)
    assert (made.public, is_new) == (public, True)
    assert get_or_add_collection("Crawl") == (made, False)
    with pytest.raises(InputError, match="is public" if public else "is members-only"):
        foreseen_collection("Crawl", public=not public)


def test_foreseeing_stores_nothing():
    assert foreseen_collection("Crawl").pk is None
    assert not Collection.objects.filter(slug="crawl").exists()


@pytest.mark.parametrize("other", ["C#", "C"])
def test_two_names_with_one_slug_do_not_merge(other):
    made = get_or_add_collection("C++")[0]
    with pytest.raises(InputError, match=r"“C\+\+” has"):
        get_or_add_collection(other)
    assert foreseen_collection("c") == foreseen_collection("c++") == made


def test_case_spaces_and_a_later_name_make_no_other_collection():
    made = get_or_add_collection("my-set")[0]
    assert foreseen_collection("My Set") == made
    Collection.objects.filter(pk=made.pk).update(name="Newspapers")
    assert foreseen_collection("My Set") == made
