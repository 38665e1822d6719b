from accounts.models import AuditEntry
from repository.models import Collection, Label
from tests.support.site import api_as, make_capture, pages_as

LABEL = {"slug": "teaser", "colour": "#112233", "key": "t", "name_en": "Teaser", "name_fr": "Accroche"}
LABEL |= {"collections": "default"}
SETTINGS = {"name": "Shops", "slug": "shops", "capture_width": 1280, "tolerance": 20, "ground_truth": "fusion"}


def offered(**headers):
    return {
        each["slug"]: each
        for each in api_as().get("/api/v1/labels?collection=default", headers=headers).json()["results"]
    }


def test_an_admin_adds_a_label_which_is_offered_in_the_readers_language(admin):
    assert pages_as(admin).post("/manage/new-label/", LABEL).status_code == 302
    assert offered(**{"Accept-Language": "fr"})["teaser"]["name"] == "Accroche"
    assert offered(**{"Accept-Language": "es"})["teaser"]["name"] == "Teaser"


def test_two_labels_cannot_share_a_key(admin):
    assert "Navigation” has this key" in pages_as(admin).post("/manage/new-label/", {**LABEL, "key": "n"}).text
    assert "teaser" not in offered()


def test_deleting_a_label_retires_it(admin, evaluator):
    assert api_as(evaluator).delete("/api/v1/labels/ad").status_code == 403
    assert api_as(admin).delete("/api/v1/labels/ad").status_code == 204
    assert "ad" not in offered()
    assert Label.objects.get(slug="ad").retired


def test_a_labels_slug_never_changes(admin):
    assert api_as(admin).patch("/api/v1/labels/ad", {"slug": "advert"}).status_code == 400
    assert api_as(admin).patch("/api/v1/labels/ad", {"name": "Sponsor"}).json()["name_en"] == "Sponsor"


def test_an_admin_makes_a_private_collection_with_categories_and_members(admin, owner):
    client = pages_as(admin)
    client.post("/manage/new-collection/", {**SETTINGS, "labels": ["nav"]})
    client.post("/manage/collections/shops/categories/", {"name": "Books"})
    assert api_as(owner).get("/api/v1/collections/shops").status_code == 404
    client.post("/manage/collections/shops/members/", {"name": "OWNER"})
    seen = api_as(owner).get("/api/v1/collections/shops").json()
    assert (seen["labels"], seen["categories"], seen["tolerance"]) == (
        ["nav"],
        [{"slug": "books", "name": "Books"}],
        20,
    )
    client.post("/manage/collections/shops/members/owner/remove/")
    assert api_as(owner).get("/api/v1/collections/shops").status_code == 404
    actions = list(AuditEntry.objects.filter(actor=admin).order_by("pk").values_list("action", flat=True))
    assert actions == ["collection.add", "category.add", "member.add", "member.remove"]


def test_an_unknown_member_is_explained(admin, collection):
    answer = pages_as(admin).post("/manage/collections/news/members/", {"name": "nobody"}, follow=True)
    assert "Check the spelling" in answer.text


def test_a_page_is_put_in_a_category_and_outlives_it(admin):
    api_as(admin).post("/api/v1/collections", {"slug": "shops", "categories": [{"name": "Books"}]})
    capture = make_capture(Collection.objects.get(slug="shops"))
    pages_as(admin).post(f"/captures/{capture.pk}/category/", {"category": "books"})
    assert api_as().get(f"/api/v1/pages/{capture.page_id}").json()["category"] == "books"
    pages_as(admin).post("/manage/collections/shops/categories/books/remove/")
    assert api_as().get(f"/api/v1/pages/{capture.page_id}").json()["category"] is None


def test_the_default_collection_stays_public(admin):
    assert api_as(admin).patch("/api/v1/collections/default", {"public": False}).status_code == 400


def test_the_log_names_members_and_changed_labels(admin, owner, collection):
    client = pages_as(admin)
    client.post("/manage/collections/news/members/", {"name": "owner"})
    api_as(admin).patch("/api/v1/collections/news", {"labels": ["nav", "ad"]})
    log = client.get("/manage/log/").text
    assert ('Member: <a href="/people/owner/">' in log, "Labels: Navigation, Advert" in log) == (True, True)


def test_an_empty_identifier_is_made_from_the_name(admin):
    client = pages_as(admin)
    client.post("/manage/new-label/", {**LABEL, "slug": "", "name_en": "Cookie banner"})
    assert "cookie-banner" in offered()
    answers = [client.post("/manage/new-collection/", {**SETTINGS, "slug": "", "name": "Cafés 2"}) for _ in range(2)]
    assert answers[0].url == "/manage/collections/cafes-2/"
    assert "already exists" in answers[1].text
    assert "is required" in client.post("/manage/new-collection/", {**SETTINGS, "slug": "", "name": "网页"}).text
