import pytest

from pageseg.mining.wrappers import Extractor, learn_wrapper


def first_record(title, price, maker):
    cards = "".join(
        f"<li class=x7Kq2b><a class='{title}' href=/{name}>{name}</a><p class='{price}'>${len(name)}.{index}0</p>"
        f"<p class='{maker}'>{name} Works</p></li>"
        for index, name in enumerate(["Lamp", "Tent", "Stove", "Rope"])
    )
    wrapper = learn_wrapper([html := f"<ul>{cards}</ul>"])
    return Extractor(wrapper).extract(html).data[wrapper.rows][0]


@pytest.mark.parametrize(
    "classes",
    [
        ("css-1x2y3z", "css-9qk2mb", "css-abc123"),
        ("sc-bdVaJa kccWbR", "sc-gZMcBi fHvpFW", "sc-htoDjs iYcQyd"),
        ("mt-4 text-sm hover:underline", "font-semibold md:flex", "w-1/2 truncate"),
        ("_1pmvkjd1", "mtsvz50", "s95J2hd_6yJAqx7aWhUx"),
    ],
)
def test_generated_and_utility_classes_name_no_field(classes):
    assert list(first_record(*classes)) == ["title", "price", "text"]


def test_the_words_of_a_class_name_a_field_without_its_hash():
    assert list(first_record("Card_name__a8Xk2 mt-2", "cost", "lblMaker")) == ["card_name", "price", "maker"]
