from pageseg.limits import Limits
from tests.support.site import api_as, make_capture, pages_as, settle


def search(user=None):
    return api_as(user).get("/api/v1/search?q=rye").json()


def test_a_page_past_the_limit_is_named_until_the_limit_is_raised(collection, monkeypatch, settings):
    monkeypatch.setenv("MOB_MAX_NODES", "50")
    settings.MOB_LIMITS = Limits()
    large = make_capture(collection, url="https://mill.test/large", html="<p>The mill grinds rye.</p>" * 60)
    make_capture(collection, url="https://mill.test/small", html="<p>A loaf of rye.</p>")
    settle()
    assert (len(search()["results"]), search()["unread"]) == (1, 1)
    for address in ("/search/?q=rye", f"/collections/{collection.slug}/templates/"):
        text = pages_as().get(address).text
        assert "over 50 elements" in text
        assert large.get_absolute_url() in text
    refusal = api_as().get(f"/api/v1/captures/{large.pk}/content")
    assert refusal.status_code == 400
    assert "MOB_MAX_NODES" in refusal.text

    monkeypatch.setenv("MOB_MAX_NODES", "100")
    settings.MOB_LIMITS = Limits()
    settle()
    assert (len(search()["results"]), search()["unread"]) == (2, 0)


def test_only_those_who_may_see_it_are_told(private_collection, owner, outsider, monkeypatch):
    monkeypatch.setenv("MOB_MAX_NODES", "50")
    make_capture(private_collection, html="<p>The mill grinds rye.</p>" * 60)
    settle()
    assert (search(owner)["unread"], search(outsider)["unread"]) == (1, 0)
