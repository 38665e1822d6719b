from repository.collections import find_category, get_or_add_category
from tests.support.site import api_as, make_capture, pages_as

API, PAGE = "/api/v1/collections/news/categories", "/manage/collections/news/categories/"


def stored(collection):
    return dict(collection.categories.values_list("slug", "name"))


def test_every_road_tells_apart_names_that_give_one_slug(admin, collection):
    pages_as(admin).post(PAGE, {"name": "C++"})
    assert find_category(collection, "C#") is None
    pages_as(admin).post(PAGE, {"name": "C#"})
    assert api_as(admin).post(API, {"name": "C"}).json() == {"slug": "c-3", "name": "C"}
    api_as(admin).patch("/api/v1/collections/news", {"categories": [{"name": "c#"}, {"name": "C*"}]})
    get_or_add_category(collection, "C!")
    assert stored(collection) == {"c": "C++", "c-2": "C#", "c-3": "C", "c-4": "C*", "c-5": "C!"}
    assert [find_category(collection, name).slug for name in ("c#", "C++", "C", "c-4")] == ["c-2", "c", "c-3", "c-4"]


def test_a_name_that_is_taken_is_refused(admin, collection):
    get_or_add_category(collection, "Ball games")
    get_or_add_category(collection, "Chess")
    refusal = "has the category “Ball games”"
    assert refusal in pages_as(admin).post(PAGE, {"name": "ball  games"}, follow=True).text
    assert refusal in api_as(admin).patch(f"{API}/chess", {"name": "Ball games"}).text
    assert stored(collection) == {"ball-games": "Ball games", "chess": "Chess"}


def test_a_renamed_category_keeps_its_slug_and_answers_to_its_former_names(admin, collection):
    get_or_add_category(collection, "C++")
    category = get_or_add_category(collection, "C#")
    assert "now called “Sharp”" in pages_as(admin).post(f"{PAGE}c-2/rename/", {"name": "Sharp"}, follow=True).text
    assert api_as(admin).patch(f"{API}/c-2", {"name": "Dotnet"}).json() == {"slug": "c-2", "name": "Dotnet"}
    assert {find_category(collection, name) for name in ("C#", "sharp", "Dotnet", "c-2")} == {category}
    assert get_or_add_category(collection, "C#") == category
    api_as(admin).post(API, {"name": "Sharp"})
    assert find_category(collection, "Sharp").slug == "sharp"


def test_an_old_form_does_not_undo_a_renaming(admin, collection):
    get_or_add_category(collection, "Sport")
    api_as(admin).patch(f"{API}/sport", {"name": "Games"})
    answer = pages_as(admin).post(f"{PAGE}sport/rename/", {"name": "Sport", "shown": "Sport"}, follow=True)
    assert "Nothing was changed." in answer.text
    assert stored(collection) == {"sport": "Games"}


def test_the_api_removes_a_category_and_keeps_its_pages(admin, owner, collection):
    page = make_capture(collection).page
    collection.pages.update(category=get_or_add_category(collection, "Sport"))
    assert api_as(owner).delete(f"{API}/sport").status_code == 403
    assert api_as(admin).delete(f"{API}/sport").status_code == 204
    page.refresh_from_db()
    assert (page.category, api_as().get(API).json()["results"]) == (None, [])
    assert "has been removed" in pages_as(admin).post(f"{PAGE}sport/remove/", follow=True).text
