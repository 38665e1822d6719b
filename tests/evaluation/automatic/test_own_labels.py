import pytest

from pageseg import segment
from repository import page_weight
from repository.labels import ensure_label
from tests.support.drawn_pages import demo_page
from tests.support.site import api_as, make_capture, pages_as, settle

ADVICE = "Ask an admin to add these labels"


@pytest.fixture
def page(collection):
    """Its collection has a word for the footer alone."""
    collection.labels.clear()
    ensure_label(collection, "Pie de página")
    return make_capture(collection, demo_page())


def own_labels():
    return [block.label for block in segment(demo_page().layout, granularity=8)]


def test_the_answer_names_the_labels_without_a_counterpart_until_they_are_added(page, collection, evaluator):
    def run():
        return api_as(evaluator).post(f"/api/v1/captures/{page.pk}/segment", {"granularity": 8}).json()

    lacking = sorted(set(own_labels()) - {"footer"})
    for made in (run(), run()):
        assert [block["label"] for block in made["blocks"]] == [
            {"footer": "pie-de-página"}.get(each) for each in own_labels()
        ]
        assert made["warnings"][0]["code"] == "unmatched_labels"
        assert f"“{', '.join(lacking)}”" in made["warnings"][0]["message"]
    for name in lacking:
        ensure_label(collection, name)
    assert {warning["code"] for warning in run()["warnings"]}.isdisjoint({"unmatched_labels", "no_label"})


def test_a_collection_s_job_counts_them_over_all_pages(page, collection, evaluator):
    make_capture(collection, demo_page(), url="https://other.example/")
    job = api_as(evaluator).post("/api/v1/collections/news/segment", {"granularity": 8}).json()["id"]
    settle()
    result = api_as(evaluator).get(f"/api/v1/jobs/{job}").json()["result"]
    lost = [label for label in own_labels() if label != "footer"]
    assert result["unmatched_labels"] == sorted(set(lost))
    assert f"{2 * len(lost)} of {2 * len(own_labels())}" in result["notices"][1]


@pytest.mark.parametrize("is_large", [False, True])
def test_the_page_says_what_to_do(page, evaluator, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(page_weight, "LAYOUT_BYTES", 0)
    browser = pages_as(evaluator)
    sent = browser.post(f"/captures/{page.pk}/segmenter/", {"segmenter": "mob", "granularity": 8})
    settle()
    assert ADVICE in browser.get(sent.url, follow=True).text


def test_a_segmenter_without_labels_needs_no_advice(page, evaluator):
    made = api_as(evaluator).post(f"/api/v1/captures/{page.pk}/segment", {"algorithm": "vips"})
    assert ADVICE not in made.text
