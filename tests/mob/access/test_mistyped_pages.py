"""Every page, with nonsense in each field that any of the site's links and forms has."""

import re

import pytest

from tests.support.routes import guarded_routes

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

NONSENSE = ("", "-1", "9" * 30, "nan", "²", "a\0b", "<é\"'>%s\\", "x" * 3000)


def field_names(html):
    return set(re.findall(r'<(?:input|select|textarea|button)\b[^>]*\bname="([^"]+)"', html)) - {"csrfmiddlewaretoken"}


def test_no_page_answers_nonsense_with_a_server_error(site, visit_as, no_name_resolves):
    visitor = visit_as(site.people["admin"], site.values)
    visitor.pages.raise_request_exception = False
    routes = [route for route in guarded_routes() if not route.api_class]
    pages = [visitor.call(route).body.decode(errors="replace") for route in routes]
    names = {name for html in pages for name in field_names(html) | set(re.findall(r"[?;&](\w+)=", html))}
    assert {"granularity", "username", "q"} <= names
    failures = {
        (method, str(route), value[:30])
        for route in routes
        for method in ("get", "post")
        for value in NONSENSE
        if visitor.call(route, method, dict.fromkeys(names, value)).status_code >= 500
    }
    assert sorted(failures) == []
