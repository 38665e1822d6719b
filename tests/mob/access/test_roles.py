"""Every route, as each role."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from accounts.api.authentication import ByPermissionTable
from accounts.permissions import Action, may
from tests.support import full_site
from tests.support.routes import guarded_routes

# A supplier's right ends where others have worked, as they have on every page here.
SUPPLIERS_ONLY = {
    "/api/v1/pages/<uuid:page_id>",
    "/api/v1/captures/<uuid:capture_id>",
    "/captures/<uuid:capture_id>/delete/",
}


def is_turned_away(answer):
    return answer.status_code in (401, 403) or answer.get("Location", "").startswith("/accounts/login/")


def test_every_route_asks_the_permission_table():
    def asks(route):
        if route.api_class:
            return ByPermissionTable in route.api_class.permission_classes or route.pattern == "api/v1/schema"
        return isinstance(getattr(route.view, "action", None), Action)

    assert [str(route) for route in guarded_routes() if not asks(route)] == []


def test_no_api_route_lets_a_visitor_write():
    writes = [(route, action) for route in guarded_routes() if route.api_class for action in route.actions.items()]
    assert [str(route) for route, (method, action) in writes if method != "get" and action == Action.READ] == []


@pytest.mark.slow
def test_each_role_gets_what_the_table_says_and_no_more(db, visit_as):
    site, wrong = full_site.build(public=True), []
    for user in (None, *site.people.values()):
        visitor = visit_as(user, site.values)
        for route in guarded_routes():
            for method, action in route.actions.items():
                answer = visitor.call(route, method)
                if not may(user or AnonymousUser(), action):
                    right = is_turned_away(answer)
                else:
                    # The evaluator owns everything on the site. Others may be refused what is not theirs.
                    is_owner = user == site.people["evaluator"] and (
                        method == "get" or str(route) not in SUPPLIERS_ONLY
                    )
                    right = answer.status_code < 500 and not (is_owner and is_turned_away(answer))
                if not right:
                    wrong.append((str(user), method, str(route), answer.status_code))
    assert wrong == []


def test_a_form_from_another_site_changes_nothing(site, visit_as):
    visitor = visit_as(site.people["admin"], site.values)
    visitor.api = visitor.pages = Client(enforce_csrf_checks=True)
    visitor.pages.force_login(site.people["admin"])
    answers = {
        (method, str(route)): visitor.call(route, method).status_code
        for route in guarded_routes()
        for method in route.actions
        if method != "get"
    }
    assert {call: status for call, status in answers.items() if status != 403} == {}


@pytest.mark.parametrize("forbidden", ["unsafe-eval", "http:", "https:", "*"])
def test_the_policy_allows_nothing_from_elsewhere(db, client, forbidden):
    assert forbidden not in client.get("/")["Content-Security-Policy"]


def test_every_answer_has_a_policy_under_which_no_stored_script_runs(site, visit_as):
    visitor, lax = visit_as(site.people["admin"], site.values), []
    for route in guarded_routes():
        policy = visitor.call(route)["Content-Security-Policy"]
        is_sandboxed = "sandbox" in policy and "allow-" not in policy
        if not is_sandboxed and ("default-src" not in policy or "unsafe" in policy):
            lax.append((str(route), policy))
    assert lax == []
