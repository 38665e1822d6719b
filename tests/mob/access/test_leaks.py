"""Every route, as somebody who must learn nothing of a collection or a page."""

import io
import zipfile

import pytest

from accounts.account_deletion import close_account
from accounts.models import DELETED_ACCOUNTS
from accounts.users import add_user
from repository.models import Page
from repository.takedown import set_taken_down
from tests.support import full_site
from tests.support.full_site import MARK, WORD
from tests.support.routes import guarded_routes
from tests.support.site import settle

QUERIES = (None, {"q": WORD, "feedback": "true"}, {"q": "title", "collection": "held"})


def text_of(answer):
    if not zipfile.is_zipfile(io.BytesIO(answer.body)):
        return answer.body.decode(errors="replace") + answer.get("Location", "")
    archive = zipfile.ZipFile(io.BytesIO(answer.body))
    return "".join(name + archive.read(name).decode(errors="replace") for name in archive.namelist())


def routes_that_tell(visitor, secrets):
    """What the address itself holds is no news to the one who typed it."""
    telling = set()
    for route in filter(lambda route: "get" in route.actions, guarded_routes()):
        address = route.address(visitor.values)
        for query in QUERIES if address == str(route) else (None,):
            text = text_of(visitor.call(route, query=query))
            for typed in address.split("/"):
                text = text.replace(typed, "") if any(secret in typed for secret in secrets) else text
            telling |= {str(route) for secret in secrets if secret in text}
    return telling


@pytest.mark.slow
def test_an_outsider_learns_nothing_of_a_members_only_collection(site, visit_as):
    secrets = {MARK, *site.ids}
    for user in (None, add_user("outsider"), add_user("rival", "evaluator")):
        assert routes_that_tell(visit_as(user, site.values), secrets) == set()
    seen_by_a_member = routes_that_tell(visit_as(site.people["contributor"], site.values), secrets)
    assert {"/", "/search/", "/leaderboard/", "/api/v1/pages", "/api/v1/labels"} <= seen_by_a_member
    search = next(route for route in guarded_routes() if str(route) == "/api/v1/search")
    assert MARK in text_of(visit_as(site.people["contributor"], site.values).call(search, query={"q": WORD}))


def test_to_an_outsider_its_addresses_do_not_exist(site, visit_as):
    rival = visit_as(add_user("rival", "evaluator"), site.values)
    found = [
        (method, str(route), status)
        for route in guarded_routes()
        if site.of_the_collection.intersection(route.keys(site.values))
        for method in route.actions
        # 403 and 405 come before any look at the address, and 400 from an empty body.
        if (status := rival.call(route, method).status_code)
        not in ((403, 404, 405) if method == "get" else range(400, 406))
    ]
    assert found == []


@pytest.mark.slow
def test_a_page_that_is_taken_down_shows_nowhere(db, visit_as):
    site = full_site.build(public=True)
    page = Page.objects.get(pk=site.values["page_id"])
    secrets = {page.url, page.title, str(page.pk), str(site.values["capture_id"])}
    assert "/api/v1/search" in routes_that_tell(visit_as(None, site.values), secrets)
    set_taken_down(site.people["admin"], page, True)
    settle()
    for user in (None, add_user("rival", "evaluator")):
        assert routes_that_tell(visit_as(user, site.values), secrets) == set()


@pytest.mark.slow
def test_a_deleted_accounts_internal_names_show_nowhere(site, visit_as):
    gone = [site.people[role] for role in ("contributor", "evaluator")]
    for person in gone:
        close_account(person, typed_name=person.username, keep_work=True)
    settle()
    admin = visit_as(site.people["admin"], site.values)
    assert routes_that_tell(admin, {DELETED_ACCOUNTS, *(person.username for person in gone)}) == set()
    assert "/leaderboard/" in routes_that_tell(admin, {gone[0].name})
