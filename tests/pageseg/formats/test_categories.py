import pytest

from pageseg.errors import InputError
from pageseg.formats.categories import Categories
from pageseg.formats.records import LabelRecord


def test_the_default_labels_have_the_numbers_that_trained_models_know():
    names = "header nav article section aside footer ad form media comments other item unlabelled"
    assert Categories().names()[1:] == names.split()
    assert (Categories().id_of(None), Categories().class_of("header")) == (13, 0)


def test_numbers_lead_back_to_their_labels_and_a_gap_to_none():
    categories = Categories([LabelRecord("new"), LabelRecord("teaser", number=16), LabelRecord("footer")])
    assert categories.listed() == [(6, "footer"), (16, "teaser"), (17, "new")]
    assert [categories.label_of_id(16), categories.label_of_id(13)] == ["teaser", None]
    assert categories.names()[14:] == ["unused-14", "unused-15", "teaser", "new"]
    with pytest.raises(InputError, match="category id 15"):
        categories.label_of_id(15)


def test_no_two_classes_have_one_name():
    names = Categories([LabelRecord("unlabelled", number=14), LabelRecord("unused-15", number=16)]).names()
    assert len(set(names)) == len(names) == 17
    assert (names[13], names[16]) == ("unlabelled", "unused-15")


@pytest.mark.parametrize(
    "label", [LabelRecord("mine", number=2), LabelRecord("nav", number=20), LabelRecord("a", number=0)]
)
def test_a_number_that_would_mean_two_things_is_refused(label):
    with pytest.raises(InputError, match="cannot have the number"):
        Categories([label])
