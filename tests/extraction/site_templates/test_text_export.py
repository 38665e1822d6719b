import io
import json
import zipfile

import pytest

from extraction.site_templates import text_export
from extraction.site_templates.models import SiteTemplate
from jobs.models import Job
from repository.models import Capture
from repository.removal import erase_everywhere
from repository.takedown import set_taken_down
from segmentations.exchange.models import EXPORT, JobFile
from tests.support.generated_sites import site_page
from tests.support.server import Server
from tests.support.site import api_as, make_capture, pages_as, settle

EXPORTS = "/api/v1/collections/news/exports"


@pytest.fixture
def captures(collection):
    """The last is a copy of the first. Their templates are still to be found."""
    pages = [site_page("alpha", number) for number in (0, 1, 2, 0)]
    return [make_capture(collection, url=f"https://alpha.test/{n}", html=html) for n, html in enumerate(pages)]


def export(user, **options):
    job = api_as(user).post(EXPORTS, {"format": "text", **options}).json()["id"]
    settle()
    return job


def rows_of(user, job):
    data = b"".join(api_as(user).get(f"/api/v1/exports/{job}").streaming_content)
    return [json.loads(line) for line in zipfile.ZipFile(io.BytesIO(data)).read("pages.jsonl").splitlines()]


@pytest.mark.parametrize("asked", [{"format": "text"}, {"format": "chunks"}, {"format": "markdown", "chunks": 300}])
def test_a_row_is_what_its_capture_gives(captures, owner, asked):
    rows = rows_of(owner, export(owner, **asked))
    template = str(SiteTemplate.objects.get().pk)
    for capture, row in zip(captures, rows, strict=True):
        given = api_as().get(f"/api/v1/captures/{capture.pk}/content", asked).json()
        expected = {name: value for name, value in given.items() if value}
        expected |= {"url": capture.page.url, "page": str(capture.page_id), "capture": str(capture.pk)}
        expected |= {"template": template} | ({"duplicate_of": "https://alpha.test/0"} if row is rows[3] else {})
        assert {name: value for name, value in row.items() if name != "source_id"} == expected
    assert ("chunks" in rows[0]) == (asked != {"format": "text"})


def test_pages_with_no_text_are_counted(captures, collection, owner):
    make_capture(collection)
    make_capture(collection, html="<div>" * 50_000)
    assert len(rows_of(owner, export(owner))) == 4
    assert "no text or cannot be read: 2." in pages_as(owner).get("/collections/news/export/").text


def test_a_page_that_is_taken_down_is_in_no_export(captures, owner, admin):
    job = export(owner)
    set_taken_down(admin, captures[0].page, True)
    assert "taken down" in api_as(owner).get(f"/api/v1/exports/{job}").text
    rows = rows_of(owner, export(owner))
    assert (len(rows), "alpha.test/0" in str(rows)) == (3, False)


def test_the_file_goes_with_a_page(captures, owner):
    export(owner)
    erase_everywhere(Capture.objects.filter(pk=captures[1].pk))
    settle()
    assert not JobFile.objects.exclude(file="").exists()


def test_an_erasure_while_it_is_written_leaves_no_file(captures, owner, monkeypatch):
    identity_of = text_export.identity_of

    def erase_first(capture):
        erase_everywhere(Capture.objects.filter(pk=captures[0].pk))
        return identity_of(capture)

    monkeypatch.setattr(text_export, "identity_of", erase_first)
    assert "has been deleted" in Job.objects.get(pk=export(owner)).error
    assert not JobFile.objects.exclude(file="").exists()


def test_a_double_click_makes_one_job_and_a_mistake_none(captures, owner):
    def click(size):
        return pages_as(owner).post("/collections/news/export/", {"format": "chunks", "chunks": size})

    assert "50 or more" in click(3).text
    assert click(500).url == click(500).url
    assert Job.objects.filter(kind=EXPORT).count() == 1


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"format": "text"}, "No page of this collection has text"),
        ({"format": "text", "kinds": ["best"]}, "holds no blocks"),
        ({"format": "markdown", "granularity": 0}, "holds no blocks"),
        ({"format": "chunks", "chunks": 0}, "50 or more"),
        ({"format": "coco", "chunks": 500}, "has no chunks"),
    ],
)
def test_what_cannot_be_written_is_refused_at_once(capture, owner, asked, reason):
    answer = api_as(owner).post(EXPORTS, asked)
    assert (answer.status_code, reason in answer.text) == (400, True)


@pytest.mark.slow
def test_the_command_finds_the_templates_first(tmp_path):
    site = Server(tmp_path)
    site.python(
        "from tests.support.generated_sites import site_page\n"
        "from tests.support.site import make_capture\n"
        "for number in range(2): make_capture(html=site_page('alpha', number))"
    )
    site.mob("export", "default", "--format", "Markdown", "--chunks", "300", "--out", tmp_path / "text.jsonl")
    first, second = map(json.loads, (tmp_path / "text.jsonl").read_text().splitlines())
    assert (first["template"], first["text"][:2], len(first["chunks"]) > 2) == (second["template"], "# ", True)
