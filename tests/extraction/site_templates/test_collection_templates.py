from dataclasses import replace

import pytest

from extraction.site_templates import template_assign
from extraction.site_templates.models import ChangedPage, PageContent, SiteTemplate
from extraction.site_templates.stale_templates import BACKLOG
from jobs.models import Job, State
from jobs.sweep import run_sweepers
from repository.models import Capture, Page
from repository.removal import erase_everywhere
from tests.support.generated_sites import laid_out, site_page, story
from tests.support.site import api_as, make_capture, pages_as, png, settle


def add_page(collection, site, number, url=None):
    return make_capture(collection, url=url or f"https://{site}.test/{number}", html=site_page(site, number))


def templates_of(collection, user=None):
    results = api_as(user).get(f"/api/v1/collections/{collection.slug}/templates").json()["results"]
    return sorted((each["site"], each["pages"], each["duplicates"]) for each in results)


def test_templates_follow_the_pages_that_arrive(collection):
    add_page(collection, "alpha", 0)
    settle()
    assert templates_of(collection) == []
    add_page(collection, "alpha", 1)
    settle()
    first = SiteTemplate.objects.get()
    copy = add_page(collection, "alpha", 1, "https://alpha.test/copy")
    for site, number in [("alpha", 2), ("beta", 0), ("beta", 1), ("lone", 0)]:
        add_page(collection, site, number)
    settle()
    assert templates_of(collection) == [("alpha.test", 4, 1), ("beta.test", 2, 0)]
    pages = api_as().get(f"/api/v1/templates/{first.pk}/pages").json()["results"]
    assert [page["capture"] for page in pages if page["duplicate_of"]] == [str(copy.pk)]
    assert api_as().get(f"/api/v1/captures/{copy.pk}/content").json()["text"].splitlines() == story("alpha", 1)
    for part, shown in [("", "beta.test"), ("lone/", "lone.test"), ("duplicates/", "alpha.test/copy")]:
        assert shown in pages_as().get(f"/collections/{collection.slug}/templates/{part}").text


def test_a_burst_makes_one_job_and_a_capture_with_only_a_size_none(collection):
    make_capture(collection)
    assert not ChangedPage.objects.exists()
    for number in range(3):
        add_page(collection, "alpha", number)
        run_sweepers()
    assert Job.objects.filter(kind=BACKLOG.kind).count() == 1
    assert "data-live" in pages_as().get(f"/collections/{collection.slug}/templates/").text


def test_the_story_is_lit_and_the_template_dimmed(collection):
    headline, *paragraphs = story("daily", 0)
    capture = make_capture(collection, laid_out(headline, paragraphs, png(1000, 2000)))
    make_capture(collection, laid_out("Another", story("daily", 1)))
    settle()
    content = api_as().get(f"/api/v1/captures/{capture.pk}/content").json()
    assert content["areas"] == [{"x": 20, "y": 220, "width": 660, "height": 420}]
    for address in (f"/captures/{capture.pk}/content/", SiteTemplate.objects.get().get_absolute_url()):
        assert 'd="M12 212H688V648H12Z"' in pages_as().get(address).text


def test_the_newest_version_with_text_stands_for_a_page(collection):
    old, new = (add_page(collection, "alpha", number, "https://alpha.test/") for number in range(2))
    make_capture(collection, url="https://alpha.test/")
    settle()
    assert PageContent.objects.get().capture == new
    erase_everywhere(Capture.objects.filter(pk=new.pk))
    settle()
    assert PageContent.objects.get().capture == old


def test_a_capture_that_cannot_be_read_stops_nothing(collection):
    make_capture(collection, html="<div>" * 50_000)
    Capture.objects.filter(pk=add_page(collection, "lost", 0).pk).update(html="00/lost.html")
    bare = laid_out("Title", []).layout
    make_capture(collection, layout=replace(bare, nodes=tuple(replace(node, text="") for node in bare.nodes)))
    good = add_page(collection, "alpha", 0)
    settle()
    assert PageContent.objects.get().capture == good
    assert not Job.objects.filter(state=State.FAILED).exists()


def test_in_a_large_collection_a_new_page_joins_a_template_and_moves_no_other(collection, monkeypatch):
    for number in range(12):
        add_page(collection, "alpha", number)
    settle()
    learned = SiteTemplate.objects.get().learned
    monkeypatch.setattr(template_assign, "ALWAYS_CLUSTERED_UP_TO", 5)
    add_page(collection, "alpha", 12)
    settle()
    assert templates_of(collection) == [("alpha.test", 13, 0)]
    assert SiteTemplate.objects.get().learned == learned


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_outsiders_see_nothing_of_a_private_collection(private_collection, owner, outsider, prefix):
    capture, _ = (add_page(private_collection, "alpha", number) for number in range(2))
    settle()
    template, end = SiteTemplate.objects.get(), "" if prefix else "/"
    for address in (
        f"{prefix}/collections/{private_collection.slug}/templates{end}",
        f"{prefix}/templates/{template.pk}{end or '/pages'}",
        f"{prefix}/captures/{capture.pk}/content{end}",
    ):
        assert [pages_as(user).get(address).status_code for user in (owner, outsider, None)] == [200, 404, 404]


def test_a_page_that_is_taken_down_vanishes(collection):
    original = add_page(collection, "alpha", 0)
    add_page(collection, "alpha", 0, "https://alpha.test/copy")
    add_page(collection, "alpha", 1)
    settle()
    Page.objects.filter(pk=original.page_id).update(taken_down=True)
    assert templates_of(collection) == [("alpha.test", 2, 0)]
    assert "alpha.test/0" not in pages_as().get(SiteTemplate.objects.get().get_absolute_url()).text
