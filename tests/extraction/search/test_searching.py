import pytest
from django.db import transaction
from django.db.models import Q

from extraction.search.models import SearchEntry
from pageseg.geometry import Block
from repository.models import Page
from repository.takedown import set_taken_down
from segmentations import visibility
from segmentations.models import Kind
from segmentations.truth_choice import choose_truth
from tests.support.generated_sites import laid_out, prose
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle


@pytest.fixture(autouse=True)
def _index_of_its_own(settings, tmp_path):
    settings.MOB_DATA = tmp_path


def add_story(collection, title, *sentences, url=None, screenshot=None):
    return make_capture(collection, laid_out(title, [prose(title), *sentences], screenshot), url)


def search(query, user=None, **options):
    return api_as(user).get("/api/v1/search", {"q": query, **options}).json()


def titles(query, user=None, **options):
    return [result["title"] for result in search(query, user, **options)["results"]]


def test_a_result_has_the_matching_block_cut_from_the_screenshot(collection):
    capture = add_story(collection, "Trains", "La estación <b>está</b> cerrada.", screenshot=png(1000, 2000))
    add_story(collection, "Planes", "网页分割对信息检索很有帮助。")
    assert search("estacion")["pending"]
    settle()
    answer = search("estacion")
    (result,) = answer["results"]
    block = result["block"]
    assert (result["capture"], answer["pending"]) == (str(capture.pk), False)
    assert "La estación" in block["text"]
    assert block["y"] <= 420 <= 520 <= block["y"] + block["height"]
    cutting = pages_as().get(block["image"])
    assert cutting["Content-Type"] == "image/webp"
    assert pages_as().get(block["image"], headers={"If-None-Match": cutting["ETag"]}).status_code == 304
    assert "La <mark>estación</mark> &lt;b&gt;está" in pages_as().get("/search/?q=estacion").text
    assert titles("检索") == ["Planes"]


def test_the_template_is_searched_only_by_its_label(collection, owner):
    capture = add_story(collection, "Trains", "A station.")
    add_story(collection, "Planes", "An airport.")
    settle()
    assert titles("copyrighted") == []
    segment(capture, owner)
    settle()
    assert "Trains" in titles("copyrighted", label="Footer")
    assert titles("station", label="footer") == []
    assert [result["block"]["label"] for result in search("station", label="article")["results"]] == ["article"]


def test_a_text_is_found_once_by_each_label_around_it_but_an_advert_by_its_own(collection, owner):
    collection.nested_blocks = True
    collection.save()
    for title, label in (("Trains", "item"), ("Buses", "ad")):
        capture = add_story(collection, title, f"{title} stop at a station.")
        segment(capture, owner, [Block(0, 0, 1000, 1000, "section"), Block(0, 400, 1000, 140, label)])
    settle()
    assert sorted(titles("station")) == ["Buses", "Trains"]
    assert titles("station", label="ad") == ["Buses"]
    for label in ("section", "item"):
        (result,) = search("station", label=label)["results"]
        assert (result["title"], result["block"]["label"]) == ("Trains", "item")
        assert result["block"]["text"].count("station") == 1


def test_labels_come_from_a_reference_and_follow_the_choice_of_ground_truth(collection):
    capture = add_story(collection, "Trains", "A station.")
    segment(capture, None, kind=Kind.REFERENCE, name="fine")
    segment(capture, None, [Block(0, 0, 1000, 2000, "section")], kind=Kind.REFERENCE, name="coarse")
    settle()
    assert search("station")["results"][0]["block"]["label"] == "article"
    choose_truth(None, collection, "coarse")
    settle()
    assert search("station")["results"][0]["block"]["label"] == "section"


def test_a_blind_viewer_learns_no_label(collection, owner, monkeypatch):
    segment(add_story(collection, "Trains", "A station."), owner)
    settle()
    rule = visibility.BlindRule(lambda viewer, path: Q(**{f"{path}title": "Trains"}), lambda *_: False)
    monkeypatch.setattr(visibility, "BLIND_RULES", [rule])
    assert [result["block"]["label"] for result in search("station")["results"]] == [None]
    assert titles("station", label="article") == []


def test_private_and_taken_down_pages_give_neither_results_nor_terms(collection, private_collection, owner, outsider):
    add_story(collection, "Open", "A volcano.")
    hidden = add_story(private_collection, "Hidden", "A volcano, volcano, password.", screenshot=png(1000, 2000))
    gone = add_story(collection, "Gone", "A volcano, volcano, libel.")
    settle()
    Page.objects.filter(pk=gone.page_id).update(taken_down=True)
    assert titles("volcano", owner) == ["Hidden", "Open"]
    assert titles("volcano", owner, collection=collection.slug) == ["Open"]
    answer = search("volcano", outsider, feedback="true")
    assert [result["title"] for result in answer["results"]] == ["Open"]
    assert answer["added_terms"]
    assert set(answer["added_terms"]) <= {"open", *prose("Open").lower().rstrip(".").split()}
    assert "no collection" in search("volcano", outsider, collection=private_collection.slug)["errors"][0]["message"]
    assert pages_as(outsider).get(f"/captures/{hidden.pk}/cutting?box=0,0,9,9").status_code == 404


def test_a_page_that_is_taken_down_leaves_the_index_until_it_is_restored(collection, owner):
    page = add_story(collection, "Gone", "A volcano.").page
    settle()
    set_taken_down(owner, page, True)
    settle()
    assert not SearchEntry.objects.exists()
    set_taken_down(owner, page, False)
    settle()
    assert titles("volcano") == ["Gone"]


def test_machines_that_share_only_the_database_give_the_same_results(collection, settings, tmp_path):
    def titles_on(machine):
        settings.MOB_DATA = tmp_path / machine
        return titles("rain")

    add_story(collection, "Monday", "Rain.")
    settle()
    assert titles_on("first") == ["Monday"]
    settings.MOB_DATA = tmp_path / "worker"
    add_story(collection, "Tuesday", "Rain, rain.")
    settle()
    assert titles_on("first") == titles_on("newly restored") == ["Tuesday", "Monday"]


def test_a_new_version_replaces_the_old(collection):
    add_story(collection, "Monday", "Rain.", url="https://daily.test/")
    settle()
    assert len(titles("rain")) == 1
    add_story(collection, "Tuesday", "Snow.", url="https://daily.test/")
    settle()
    assert (len(titles("rain")), len(titles("snow"))) == (0, 1)


def test_the_index_follows_a_database_that_went_back_in_time(collection):
    add_story(collection, "Monday", "Rain.", url="https://daily.test/")
    settle()
    earlier = transaction.savepoint()
    add_story(collection, "Tuesday", "Snow.", url="https://daily.test/")
    settle()
    assert titles("rain") == []
    transaction.savepoint_rollback(earlier)
    assert SearchEntry.objects.get().title == "Monday"
    assert titles("rain") == ["Monday"]


def test_results_come_in_pages(collection):
    for number in range(5):
        add_story(collection, f"Story {number}", f"A volcano{number} and a volcano {'x ' * number}.")
    settle()
    first = search("volcano", page_size=3)
    second = api_as().get(first["next"]).json()
    assert [result["rank"] for result in first["results"] + second["results"]] == [1, 2, 3, 4, 5]
    assert len({result["page"] for result in first["results"] + second["results"]}) == 5
    assert (first["previous"], second["next"]) == (None, None)


@pytest.mark.parametrize(
    "given",
    [{"q": "x" * 2000}, {"page": "0"}, {"page": "9" * 30}, {"label": "nothing"}, {"feedback": "x"}],
)
def test_a_bad_question_gets_a_message(db, given):
    assert api_as().get("/api/v1/search", {"q": "word", **given}).status_code == 400
    assert 'role="alert"' in pages_as().get("/search/", {"q": "word", **given}).text


@pytest.mark.parametrize("box", ["", "1,2,3", "a,b,c,d", "5000,0,6000,9", "9,900,0,0", "9" * 30 + ",0,9,9"])
def test_a_bad_box_gets_a_message(collection, box):
    capture = make_capture(collection, screenshot=png(1000, 2000))
    assert pages_as().get(f"/captures/{capture.pk}/cutting", {"box": box}).status_code == 400
