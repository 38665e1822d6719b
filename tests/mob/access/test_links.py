"""Every link of every page, as a person would follow it."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

import pytest
from django.urls import Resolver404, resolve

from tests.support import full_site
from tests.support.routes import guarded_routes
from tests.support.site import pages_as

_LINK = re.compile(r'<a\s[^>]*?href="([^"#]+)|<form(?![^>]*method="post")[^>]*action="([^"]+)')


def kind_of(address):
    """Links that differ only in ids, and in the values of their query, lead to the same kind of answer."""
    parts = urlsplit(address)
    try:
        found = resolve(parts.path)
    except Resolver404:
        return address
    named = [value for name, value in found.captured_kwargs.items() if not name.endswith("_id")]
    return found.route, *named, *sorted(re.findall(r"(\w+)=", parts.query))[:2]


@pytest.mark.slow
def test_no_link_opens_raw_json(db):
    site = full_site.build(public=True)
    raw, downloads = set(), 0
    for user in (None, site.people["evaluator"], site.people["admin"]):
        client, seen = pages_as(user), set()
        waiting = [(route.address(site.values), "") for route in guarded_routes() if not route.api_class]
        while waiting:
            address, source = waiting.pop()
            if (kind := (kind_of(address), bool(source))) in seen:
                continue
            seen.add(kind)
            answer = client.get(address, follow=True)
            if answer.get("Content-Disposition", "").startswith("attachment"):
                downloads += 1
            elif "json" in answer.get("Content-Type", "") and source:
                raw.add((str(user), source, address, answer.status_code))
            elif answer.get("Content-Type", "").startswith("text/html") and not answer.streaming:
                links = (urljoin(address, unescape("".join(found))) for found in _LINK.findall(answer.text))
                waiting += [(link, address) for link in links if link.startswith("/") and not link.startswith("//")]
    assert raw == set()
    assert downloads > 20


def test_a_download_that_fails_gives_a_browser_a_page_and_a_program_json(capture, client):
    browser = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
    for address in (f"/api/v1/captures/{capture.pk}/warc", f"/api/v1/captures/{uuid4()}/warc", "/api/v1/nothing"):
        page, answer = client.get(address, headers=browser), client.get(address)
        assert (page.status_code, page["Content-Type"]) == (answer.status_code, "text/html; charset=utf-8")
        assert answer.json()["errors"]
    assert client.get(f"/api/v1/exports/{uuid4()}", headers=browser).url.startswith("/accounts/login/")
