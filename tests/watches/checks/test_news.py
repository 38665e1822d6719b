"""Mail, the feed and webhooks."""

import json
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from hypothesis import given
from hypothesis import strategies as st

from accounts.users import add_user
from jobs.kinds import Queue
from jobs.runner import drain
from jobs.sweep import run_sweepers
from repository.models import Collection, Page
from tests.support.site import api_as
from tests.support.watched_site import NEWS, STORY, run_round
from watches import limits
from watches.models import Notice, Watcher
from watches.news.excerpts import excerpts
from watches.watch_lifecycle import watch_collection
from watches.watchers import feed_path
from webhooks.models import Delivery
from webhooks.webhook_write import add_webhook

ATOM = "{http://www.w3.org/2005/Atom}"
HOSTILE = f"{NEWS} <script>x</script> & ]]> \x0b\ufffe\x1b"


def send_mail(*, waited=True):
    if waited:
        Notice.objects.exclude(mail_due_at=None).update(mail_due_at=timezone.now())
    run_sweepers()
    drain(Queue.UPKEEP)


def change(web, paragraph=NEWS, **settings):
    web.watch(**settings)
    web.show([paragraph, *STORY[1:]])
    assert run_round() == ["kept"]


def test_a_mail_has_the_blocks_before_and_after(web, mailoutbox):
    change(web, HOSTILE, origin="https://mob.example/")
    Page.objects.update(title="Two\r\nBcc: lines")
    send_mail(waited=False)
    assert not mailoutbox
    send_mail()
    send_mail()
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == ([web.owner.email], "[MoB] The page has changed: Two Bcc: lines")
    assert all(text in mail.body for text in (STORY[0], NEWS, "<script>", "https://mob.example/captures/"))
    assert "\x1b" not in mail.body


def test_many_changes_are_one_mail_and_the_next_waits(web, mailoutbox, monkeypatch):
    monkeypatch.setattr(limits, "NOTICES_IN_MAIL", 2)
    for path in "abc":
        web.add(f"/{path}")
        web.show([NEWS, *STORY], f"/{path}")
    watch_collection(web.owner, web.collection)
    run_round()
    send_mail()
    web.show(STORY, "/a", status=404)
    run_round()
    run_round()
    send_mail()
    assert [mail.subject for mail in mailoutbox] == ["[MoB] 3 notices from your watches"]
    assert "1 more notice is on the site." in mailoutbox[0].body
    Watcher.objects.update(mailed_at=timezone.now() - limits.BETWEEN_MAILS)
    send_mail()
    assert "The page is gone" in mailoutbox[1].subject


def test_mail_is_retried_and_in_the_watchers_language(web, mailoutbox, monkeypatch):
    def refuse(*_):
        raise OSError("refused")

    with translation.override("es"):
        change(web)
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        send_mail()
    assert timezone.now() < Notice.objects.get().mail_due_at < timezone.now() + timedelta(minutes=2)
    send_mail()
    assert any(word in mailoutbox[0].body for word in ("Modificado", "Insertado"))


def test_a_mail_that_a_killed_worker_had_sent_keeps_its_id(web, mailoutbox):
    change(web)
    for _ in range(2):
        Watcher.objects.update(mailed_at=None)
        Notice.objects.update(mail_due_at=timezone.now())
        send_mail()
    first, again = (mail.message()["Message-ID"] for mail in mailoutbox)
    assert first == again


def test_no_mail_goes_where_none_is_wanted(web, mailoutbox):
    change(web, sends_mail=False)
    send_mail()
    assert not mailoutbox


def test_nobody_is_told_of_what_they_no_longer_see(web, client, mailoutbox):
    change(web)
    Collection.objects.update(public=False)
    run_round()
    send_mail()
    api = api_as(web.owner)
    answers = [client.get(feed_path(web.owner)), api.get("/api/v1/notices"), api.get("/api/v1/watches")]
    said = mailoutbox[0].subject + mailoutbox[0].body + "".join(answer.content.decode() for answer in answers)
    assert "The watch has stopped" in said
    assert not any(secret in said for secret in (NEWS, web.site.url(), "The story"))


def test_the_feed_is_xml_whatever_the_page_says(web, client):
    change(web, HOSTILE)
    Page.objects.update(title="<b>\x08\uffff")
    answer = client.get(feed_path(web.owner))
    assert answer["Content-Type"].startswith("application/atom+xml")
    (entry,) = ElementTree.fromstring(answer.content).iter(f"{ATOM}entry")
    assert entry.findtext(f"{ATOM}title") == "The page has changed: <b>"
    summary = entry.findtext(f"{ATOM}summary")
    assert all(text in summary for text in (STORY[0], NEWS, "&lt;script&gt;"))


def test_a_feeds_address_can_be_renewed_and_ends_with_a_suspension(web, client):
    api = api_as(web.owner)
    old, new = (method("/api/v1/me/feed").json()["url"] for method in (api.get, api.post))
    assert [client.get(url).status_code for url in (old, new)] == [404, 200]
    web.owner.is_active = False
    web.owner.save()
    assert client.get(new).status_code == 404


def test_only_the_watchers_webhooks_hear(web):
    for person in (web.owner, add_user("ben")):
        add_webhook(person, web.site.url("/hook"), ["page.changed", "site.down", "site.up"])
    change(web)
    for status in (500, 500, 500, 200):
        web.show([NEWS, *STORY[1:]], status=status)
        run_round()
    deliveries = Delivery.objects.order_by("created_at")
    assert {each.webhook.owner for each in deliveries} == {web.owner}
    changed, down, up = (json.loads(each.body) for each in deliveries)
    assert [body["type"] for body in (changed, down, up)] == ["page.changed", "site.down", "site.up"]
    assert changed["data"]["changes"] == Notice.objects.get(kind="changed").changes
    assert down["data"]["site"] == web.site.url("")


@pytest.mark.parametrize("length", [0, 300, 5000])
@given(st.text("ab ", max_size=40))
def test_an_excerpt_shows_the_difference_however_long_the_block(length, word):
    frame = (f"{word}x" * length)[:length]
    before, after = excerpts(f"{frame} $19 {frame}", f"{frame} $91 {frame}")
    assert "$19" in before
    assert "$91" in after
    assert max(len(before), len(after)) <= limits.QUOTED_CHARACTERS
