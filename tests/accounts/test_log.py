"""The log names things as people know them, is searchable, and forgets what was erased."""

import ast
import re

import pytest
from django.utils.html import strip_tags

from accounts import audit
from accounts.account_deletion import close_account
from accounts.audit_log import find_entries
from accounts.audit_vocabulary import CHANGES, DETAILS
from accounts.models import AuditEntry
from accounts.suspension import set_suspended
from accounts.users import change_role
from repository.collection_deletion import delete_collection
from repository.models import Page
from repository.page_deletion import delete_pages
from repository.page_moves import move_pages
from repository.takedown import set_taken_down
from tests.support import full_site
from tests.support.data import ROOT
from tests.support.site import make_capture, pages_as, settle

ADDRESS = "https://example.org/secret-plan"
APPS = (
    *("accounts", "jobs", "repository", "webhooks", "segmentations"),
    *("evaluation", "campaigns", "extraction", "watches", "mob"),
)


def rows(admin, **query):
    return pages_as(admin).get("/manage/log/", query).text.partition("<tbody>")[2].partition("</tbody>")[0]


def found(**query):
    return [entry.action for entry in find_entries(**query)]


def recordings():
    for path in (path for app in APPS for path in (ROOT / app).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("audit.record", "audit.record_many"):
                choice = node.args[1]
                actions = [choice.body, choice.orelse] if isinstance(choice, ast.IfExp) else [choice]
                yield from ((ast.literal_eval(action), node) for action in actions)


def test_every_recorded_action_and_detail_has_a_name():
    recorded = list(recordings())
    assert len(recorded) > 30
    assert {action for action, _ in recorded} - CHANGES.keys() == set()
    details = {(action, keyword.arg) for action, call in recorded for keyword in call.keywords if keyword.arg}
    assert {(action, name) for action, name in details if name not in DETAILS | CHANGES[action].details} == set()


def test_a_whole_site_s_log_shows_no_id_and_its_links_work(db):
    site = full_site.build(public=True)
    admin, page = site.people["admin"], Page.objects.get(pk=site.values["page_id"])
    for is_down in (True, False):
        set_taken_down(admin, page, is_down)
    audit.record(admin, "campaign.page", "a campaign", capture=site.values["capture_id"], stage="left-out")
    audit.record(admin, "job.retry", site.values["job_id"], count=1)
    audit.record(admin, "run.delete", site.values["run_id"], algorithm="VIPS 1", collection="held")
    shown = rows(admin)
    assert re.findall(r"[0-9a-f]{8}-[0-9a-f]{4}|\bheld\b|left-out|\b(?:page|job|run)\.\w+", strip_tags(shown)) == []
    assert f'Took a page down</strong> · <a href="/captures/{page.cover_id}/">{page.title}<' in shown
    links = set(re.findall(r'href="([^"]+)"', shown))
    assert {pages_as(admin).get(link, follow=True).status_code for link in links} == {200}
    assert found(text=page.url) == ["campaign.page", "page.restore", "page.take_down"]


def test_a_person_is_found_as_actor_subject_and_member(admin, owner, teammate):
    change_role(admin, owner, "evaluator")
    audit.record(admin, "member.add", "news", member=owner.pk)
    audit.record(owner, "release.add", "news/1")
    set_suspended(admin, teammate, True)
    assert found(person="OWNER") == found(text="own") == ["release.add", "member.add", "user.role"]
    assert found(person="owner", action="user.role") == found(text="changed a role") == ["user.role"]
    assert "Before: Contributor" in rows(admin, person="owner")
    assert "Nothing matches" in rows(admin, q="nobody", change="user.role")


@pytest.mark.parametrize("typed", [ADDRESS, "EXAMPLE.org/secret-plan#top"])
def test_an_erased_page_is_found_by_its_whole_address_alone(admin, collection, private_collection, typed):
    pages = Page.objects.filter(pk=make_capture(collection, url=ADDRESS).page_id)
    set_taken_down(admin, make_capture(collection, url="https://example.org/stays").page, True)
    move_pages(admin, pages, private_collection)
    assert found(text="secret-pl") == ["page.move"]
    delete_pages(admin, pages)
    assert "secret-plan" not in str(list(AuditEntry.objects.values()))
    assert (found(text=typed), found(text="secret-pl")) == (["page.delete", "page.move"], [])
    assert (rows(admin).count("An erased page"), found(text="stays")) == (2, ["page.take_down"])


def test_many_pages_take_as_few_queries_as_one(admin, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        audit.record_many(admin, "page.delete", [(number, {"page": f"{ADDRESS}/{number}"}) for number in range(100)])
        audit.forget_pages(range(100))
    assert [entry.target for entry in find_entries(f"{ADDRESS}/42")] == ["42"]


def test_a_deleted_collection_keeps_its_name(admin, collection):
    audit.record(admin, "category.add", "news/sport")
    delete_collection(admin, collection, "News")
    assert "News › sport" in rows(admin)


@pytest.mark.parametrize("keep_work", [True, False])
def test_a_deleted_account_s_name_is_gone(admin, owner, keep_work):
    change_role(admin, owner, "evaluator")
    audit.record(admin, "member.add", "news", member=owner.pk)
    audit.record(owner, "release.add", "news/1")
    close_account(owner, typed_name="owner", keep_work=keep_work)
    settle()
    assert ("owner" in rows(admin), found(text="owner"), found(person="owner")) == (False, [], [])


@pytest.mark.parametrize("typed", ["%", "http://[", "x" * 8000, "a b " * 500, "\N{PILE OF POO}", "\u0301"])
def test_any_text_can_be_searched(admin, typed):
    assert pages_as(admin).get("/manage/log/", {"q": typed, "person": typed, "change": typed}).status_code == 200
