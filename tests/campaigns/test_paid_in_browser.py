"""A worker's whole task in Chromium. The test answers for Mechanical Turk, and no request leaves for it."""

from html import escape
from urllib.parse import parse_qs, urlencode

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.editor import EditorTab, layout_of

pytestmark = [pytest.mark.browser, pytest.mark.slow]
TURK = {"assignmentId": "AS1", "hitId": "H1", "workerId": "A1W", "turkSubmitTo": "https://workersandbox.mturk.com"}

_START = f"""
from accounts.users import add_user
from pageseg.formats import layout_json
from repository.named_collections import get_or_add_collection
from tests.support.campaigns import start
from tests.support.site import make_capture, png
collection = get_or_add_collection("Paid", public=False)[0]
layout = layout_json.from_json({layout_of(1000, 450, ("SECTION", 0, 0, 1000, 450))!r})
for _ in range(3):
    make_capture(collection, width=1000, height=450, screenshot=png(1000, 450), layout=layout)
print(start(collection, add_user("paid-boss", "evaluator"), paid_pages=2).paid_link)
"""


def test_from_the_frame_to_the_submitted_code(server, tab):
    link = f"{server.url}/campaigns/paid/{server.python(_START).strip()}/?{urlencode(TURK)}"
    submitted = []

    def answer(route):
        request = route.request
        if request.url.startswith(server.url):
            # Chromium lets no public page frame a local address, so the frame's requests are passed on.
            return route.fulfill(response=route.fetch()) if request.frame.parent_frame else route.continue_()
        if request.method == "POST":
            submitted.append((request.url, parse_qs(request.post_data)))
            return route.fulfill(body="Submitted", content_type="text/html")
        return route.fulfill(body=f'<iframe src="{escape(link)}" width=900 height=700>', content_type="text/html")

    tab.route("**/*", answer)
    tab.goto("https://workersandbox.mturk.com/task")
    frame = tab.frame_locator("iframe")
    with tab.context.expect_page() as opened:
        frame.get_by_role("link", name="Open the task in a new tab").click()
    work = opened.value
    work.get_by_role("button", name="Start the task").dblclick()
    work.get_by_role("link", name="Next page").click()
    for done in range(2):
        expect(work.get_by_text(f"Pages done: {done} of 2")).to_be_visible()
        editor = EditorTab(work, 1000)
        editor.add(300, 200, "a")
        editor.press("Control+Enter")
    code = work.inner_text("#completion-code")
    assert serious_faults(work) == []
    frame.get_by_label("The completion code").fill(code)
    frame.get_by_role("button", name="Submit the HIT").click()
    expect(frame.get_by_text("Submitted")).to_be_visible()
    assert submitted == [(f"{TURK['turkSubmitTo']}/mturk/externalSubmit", {"assignmentId": ["AS1"], "code": [code]})]
