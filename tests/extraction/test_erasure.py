"""What evaluation, segmenters and extraction derive from a page goes with it, and follows it when it moves."""

import dataclasses
import gzip
import json

import pytest
import tantivy
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import AuditEntry
from evaluation.models import CaptureAgreement, ReleasePage
from extraction.search.stale_entries import index_folder
from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.wrappers.models import StoredWrapper
from jobs.models import Job, State
from pageseg.geometry import Block
from pageseg.mining.search.analysis import terms
from repository import files
from repository.collection_deletion import delete_collection
from repository.destinations import own_place
from repository.models import Capture, Page
from repository.page_moves import move_pages
from repository.removal import erase_everywhere
from repository.takedown import set_taken_down
from segmentations.exchange.data_set_import import Importer, ImportOptions
from segmentations.exchange.models import Import
from segmentations.exchange.undo import start_undo
from segmentations.models import EdgeImages
from segmentations.withdrawal import withdraw
from tests.support import data_sets
from tests.support.data import ROOT
from tests.support.evaluation import released, result, scored
from tests.support.files import collect_noticed_files, stored_files
from tests.support.generated_sites import laid_out, prose
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle

pytestmark = pytest.mark.sweep

MARKER = "zqxjkvw"
BLOCKS = (Block(0, 0, 1000, 400, "header"), Block(0, 400, 1000, 1600, "article"))
BOOK = (ROOT / "examples/ontologies/book.yaml").read_text()
NEWS = "/api/v1/collections/news"


@pytest.fixture(autouse=True)
def _index_of_its_own(settings, tmp_path):
    settings.MOB_DATA = tmp_path


def story(collection, people, word, screenshot=None):
    page = laid_out(word, [prose(word), f"The {word} story."], screenshot)
    html = f"<title>{word}</title><h1>Story of {word}</h1><p><b>Author:</b> Ms {word}</p><p><b>Place:</b> {word} town"
    capture = make_capture(collection, dataclasses.replace(page, html=html), f"https://news.example/{word}")
    for person in people:
        segment(capture, person, BLOCKS)
    return capture


@pytest.fixture
def marked(collection, owner, teammate, evaluator):
    """A page with the marker in its text and address, of which everything has been derived."""
    capture = story(collection, [owner, teammate], MARKER, png(1000, 2000, "#fdfcfb"))
    others = [story(collection, [owner, teammate], word) for word in ("zzebra", "zzinc", "zzoo")]
    settle()
    released(evaluator, collection)
    results = [result(each.page.url, BLOCKS, (999, 1000)) for each in (capture, *others)]
    assert MARKER in str(scored(evaluator, collection, results, release="v1")["notices"])
    assert MARKER in scored(evaluator, collection, [result(f"{MARKER}.html")], "misnamed")["job"]["error"]
    api = api_as(evaluator)
    api.post(f"{NEWS}/wrappers", {"name": "Stories"})
    api.post(f"{NEWS}/acquisitions", {"name": "Books", "ontology": BOOK})
    pages_as(evaluator).post("/collections/news/segmenters/", {"segmenter": "vips", "granularity": 5})
    settle()
    assert api.get(f"/api/v1/captures/{capture.pk}/heat-map").status_code == 200
    assert found(MARKER) == [MARKER]
    return capture


def found(query, user=None):
    return [each["title"] for each in api_as(user).get("/api/v1/search", {"q": query}).json()["results"]]


def holders(*traces):
    """The tables and files that hold one of them. The admins' log says what was deleted."""
    texts = {
        model.__name__: json.dumps(list(model._base_manager.values_list()), default=str).encode()
        for model in apps.get_models(include_auto_created=True)
        if model is not AuditEntry
    }
    for name in stored_files() & set(files.file_store().names()):
        content = files.read(name)
        texts[name] = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    holding = {name for name, text in texts.items() if any(trace.encode() in text.lower() for trace in traces)}
    return holding | ({"index"} if index_holds_marker() else set())


def index_holds_marker():
    """Its files are compressed. The frequency counts deleted pages too, and no other segment may lie about."""
    (description,) = index_folder().glob("*/meta.json")
    segments = {each["segment_id"].replace("-", "") for each in json.loads(description.read_text())["segments"]}
    assert {path.stem for path in description.parent.glob("*.term")} == segments
    return tantivy.Index.open(str(description.parent)).searcher().doc_freq("content", *terms(MARKER)) > 0


def test_no_table_file_or_index_holds_an_erased_page(marked, evaluator):
    traces = (MARKER[2:], str(marked.pk), str(marked.page_id))
    assert {"index", "StoredWrapper", "UploadedResult", "Run", "Job", "AcquiredPage", "SearchEntry"} < holders(*traces)
    pictures = {
        *EdgeImages.objects.get(capture=marked).files.values(),
        *ReleasePage.objects.get(capture=marked).files.values(),
        CaptureAgreement.objects.get(capture=marked).heat_map,
    }
    shared = {name for page in ReleasePage.objects.exclude(capture=marked) for name in page.files.values()}
    wrapper = f"/api/v1/wrappers/{StoredWrapper.objects.get().pk}"
    assert api_as(evaluator).patch(wrapper, {"rename": {"author": "writer"}}).status_code == 200

    erase_everywhere(Capture.objects.filter(pk=marked.pk))
    settle()
    collect_noticed_files()

    assert holders(*traces) == set()
    assert not (pictures - shared) & stored_files()
    assert (found(MARKER), found("zzinc")) == ([], ["zzinc"])
    assert SiteTemplate.objects.get().learned["pages"] == 3
    writers = [row["data"]["writer"] for row in api_as().get(f"{wrapper}/records").json()["results"]]
    assert [writer.split()[-1] for writer in writers] == ["zzebra", "zzinc", "zzoo"]


def test_a_deleted_collection_leaves_nothing(marked, admin, collection, caplog):
    delete_collection(admin, collection, "news")
    settle()
    collect_noticed_files()
    assert holders(MARKER[2:], "zzinc") == set()
    assert not Job.objects.filter(state=State.FAILED).exists()
    assert "ERROR" not in caplog.text


@pytest.mark.parametrize("how", ["moved", "taken down"])
def test_a_hidden_page_is_at_once_in_nothing_of_its_old_collection(marked, admin, owner, private_collection, how):
    wrapper, run = StoredWrapper.objects.get(), marked.page.collection.runs.get(algorithm="mine")
    acquisition = api_as().get(f"{NEWS}/acquisitions").json()["results"][0]["id"]
    addresses = [
        *(f"/api/v1/wrappers/{wrapper.pk}{end}" for end in ("", "/records", "/export/wrapper", "/export/jsonl")),
        *(f"/api/v1/acquisitions/{acquisition}{end}" for end in ("", "/records", "/export/turtle")),
        *(f"/runs/{run.pk}/{end}" for end in ("", "pages/")),
        *(each.get_absolute_url() for each in (wrapper, SiteTemplate.objects.get())),
        *(f"/collections/news/{end}/" for end in ("agreement", "templates")),
        f"{NEWS}/releases/v1/download",
        "/api/v1/search?q=story",
    ]
    if how == "moved":
        move_pages(admin, Page.objects.filter(pk=marked.page_id), private_collection)
    else:
        set_taken_down(admin, marked.page, True)
    for statuses in ({200, 400}, {200}):
        for address in addresses:
            answer = pages_as().get(address)
            assert answer.status_code in statuses, address
            assert MARKER.encode() not in answer.getvalue(), address
        assert (found(MARKER), found(MARKER, owner)) == ([], [MARKER] * (how == "moved"))
        settle()
    assert PageContent.objects.get(page=marked.page_id).collection == Page.objects.get(pk=marked.page_id).collection


def test_a_large_collection_s_template_is_learned_again_without_clustering(collection, monkeypatch):
    captures = [story(collection, [], word) for word in ("zzebra", "zzinc", "zzoo")]
    settle()
    monkeypatch.setattr("extraction.site_templates.template_assign.ALWAYS_CLUSTERED_UP_TO", 0)
    for capture, left in zip(captures, ([2], [], []), strict=True):
        erase_everywhere(Capture.objects.filter(pk=capture.pk))
        settle()
        assert [template.learned["pages"] for template in SiteTemplate.objects.all()] == left


def test_a_heat_map_goes_with_the_work_that_it_shows(collection, owner, teammate, outsider):
    capture = story(collection, [owner, teammate], "zzebra")
    odd = segment(capture, outsider, (Block(0, 0, 300, 900, "aside"), Block(300, 0, 700, 2000, "article")))
    assert api_as().get(f"/api/v1/captures/{capture.pk}/heat-map").status_code == 200
    heat_map = CaptureAgreement.objects.get().heat_map
    withdraw(odd)
    collect_noticed_files()
    assert heat_map not in stored_files()


def test_a_wrapper_that_came_as_a_file_outlives_the_pages(collection, evaluator):
    captures = [story(collection, [], word) for word in ("zzebra", "zzinc")]
    api = api_as(evaluator)
    learned = api.post(f"{NEWS}/wrappers", {"name": "Learned"}).json()["id"]
    settle()
    file = SimpleUploadedFile("w.json", api.get(f"/api/v1/wrappers/{learned}/export/wrapper").getvalue())
    api.post(f"{NEWS}/wrappers", {"name": "Given", "file": file}, "multipart")
    settle()
    erase_everywhere(Capture.objects.filter(pk__in=[each.pk for each in captures]))
    settle()
    assert [stored.name for stored in StoredWrapper.objects.exclude(learned="")] == ["Given"]
    assert "No page with HTML" in pages_as(evaluator).get(f"/wrappers/{learned}/").text


@pytest.mark.parametrize(
    ("address", "asked"),
    [
        ("new-release", {"name": "v2", "test_percent": 30}),
        ("new-run", {"algorithm": "mine"}),
        ("segmenters", {"segmenter": "vips", "granularity": 5}),
        ("train", {}),
        ("wrappers/new", {"name": "Stories", "samples": 5}),
        ("acquisitions/new", {"name": "Books", "strategy": "beam", "max_pages": 5}),
    ],
)
def test_a_double_click_starts_one(collection, owner, evaluator, address, asked):
    capture, client = story(collection, [owner], "zzebra"), pages_as(evaluator)
    settle()

    def click():
        more = {
            "new-run": {"file": SimpleUploadedFile("r.json", json.dumps(result(capture.pk)).encode())},
            "acquisitions/new": {"ontology": BOOK},
        }
        return client.post(f"/collections/news/{address}/", asked | more.get(address, {})).url

    first = click()
    Job.objects.filter(owner=evaluator).update(state=State.RUNNING)
    assert click() == first
    assert Job.objects.filter(owner=evaluator).count() == 1


@pytest.mark.parametrize("how", ["moved", "taken down"])
@pytest.mark.parametrize("count", [1, 3, 4])
def test_a_wrapper_and_an_acquisition_are_whole_when_their_pages_are_back(
    marked, admin, collection, private_collection, how, count
):
    wrapper = f"/api/v1/wrappers/{StoredWrapper.objects.get().pk}"
    acquisition = f"/api/v1/acquisitions/{api_as().get(f'{NEWS}/acquisitions').json()['results'][0]['id']}"
    assert api_as(admin).patch(wrapper, {"rename": {"author": "writer"}, "drop": ["place"]}).status_code == 200

    def records():
        answers = (api_as().get(f"{each}/records").json()["results"] for each in (wrapper, acquisition))
        return [[row["data"] for row in rows] for rows in answers]

    before, pages = records(), Page.objects.filter(pk__in=list(Page.objects.values_list("pk", flat=True)[:count]))
    for away in (True, False):
        if how == "moved":
            move_pages(admin, pages.all(), private_collection if away else collection)
        else:
            for page in pages.all():
                set_taken_down(admin, page, away)
        settle()
    stored = StoredWrapper.objects.get()
    assert (stored.renamed, stored.dropped, stored.job.state) == ({"author": "writer"}, ["place"], State.DONE)
    assert records() == before
    assert [len(rows) for rows in before] == [4, 4]


def test_nothing_holds_the_parts_that_an_undo_takes_out_of_a_capture(collection, owner, evaluator):
    url = "https://news.example/filled"
    capture = make_capture(collection, url=url)
    segment(capture, owner)
    for word in ("zzebra", "zzinc"):
        story(collection, [owner], word)
    settle()
    released(evaluator, collection, "before")
    importer = Importer(ImportOptions(collection="news"))
    html = f"<h1>Story of {MARKER}</h1><p><b>Author:</b> Ms {MARKER}</p><p><b>Place:</b> {prose(MARKER)}"
    importer.add(data_sets.page(url=url, html=html, screenshot=png(1000, 2000, "red")))
    source = Import.objects.get(pk=importer.finish().import_id)
    settle()
    released(evaluator, collection)
    api = api_as(evaluator)
    api.post(f"{NEWS}/wrappers", {"name": "Stories"})
    api.post(f"{NEWS}/acquisitions", {"name": "Books", "ontology": BOOK})
    settle()
    assert len(found(MARKER)) == 1
    assert {"index", "ExtractedPage", "AcquiredPage", "SearchEntry"} < holders(MARKER[2:])
    pictures = {Capture.objects.get(pk=capture.pk).screenshot}

    start_undo(None, source)
    settle()
    collect_noticed_files()

    assert holders(MARKER[2:]) == set()
    assert not pictures & stored_files()
    assert not PageContent.objects.filter(capture=capture).exists()
    assert (found(MARKER), StoredWrapper.objects.get().rows.count()) == ([], 2)
    assert [api.get(f"{NEWS}/releases/{name}").json()["edition"] for name in ("before", "v1")] == [1, 2]
    assert [page.release.name for page in ReleasePage.objects.filter(capture=capture)] == ["before"]


def test_an_admin_finds_a_private_page_only_by_naming_its_place(admin, owner):
    place = own_place(owner)
    story(place, [], "zzebra")
    settle()

    def count(user, **more):
        return len(api_as(user).get("/api/v1/search", {"q": "zzebra", **more}).json()["results"])

    assert [count(admin), count(admin, collection="~me"), count(admin, collection=place.slug)] == [0, 0, 1]
    assert [count(owner), count(owner, collection="~me")] == [1, 1]
    assert "news.example" not in pages_as(admin).get("/search/", {"q": "zzebra"}).text
