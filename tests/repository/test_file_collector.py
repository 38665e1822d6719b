"""Files go when no row names them, and never otherwise."""

import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from evaluation.agreements import agreement_of, heat_map_name
from jobs.held_files import holding_files
from pageseg.errors import InputError
from repository import file_collector, files, thumbnails
from repository.file_collector import collect_files
from repository.file_names import DECLARED, names_in, update_names
from repository.models import Capture, FileNotice
from repository.removal import erase_everywhere
from tests.support import full_site
from tests.support.files import collect_all_files, collect_noticed_files, named_files, stored_files
from tests.support.site import api_as, make_capture, pages_as, png, segment, settle

SCREENSHOT = png(1000, 2000, "teal")
# With the collector's pause, that is within a minute.
SOON = timedelta(seconds=30)


@pytest.fixture(autouse=True)
def _empty_store(db):
    collect_all_files()


def erase(capture):
    erase_everywhere(Capture.objects.filter(pk=capture.pk))


def test_an_erased_page_soon_leaves_no_picture_of_any_kind(collection, owner, teammate):
    capture = make_capture(collection, screenshot=SCREENSHOT)
    segment(capture, owner), segment(capture, teammate)
    settle()
    heat_map_name(agreement_of(capture, None))
    pages_as().get(capture.thumbnail_url)
    assert {name.split("/")[0] for name in files.file_store().names()} > {"thumbnails"}
    assert len(stored_files()) >= 3
    erase(capture)
    assert collect_files() == 0
    collect_files(ahead=SOON)
    assert list(files.file_store().names()) == []
    assert not FileNotice.objects.exists()


def test_a_heat_map_goes_when_the_work_that_it_shows_changes(capture, owner, teammate, outsider):
    segment(capture, owner), segment(capture, teammate)
    settle()
    name = heat_map_name(agreement_of(capture, None))
    collect_noticed_files()
    segment(capture, outsider)
    agreement_of(capture, None)
    collect_files(ahead=SOON)
    assert not default_storage.exists(name)


def test_a_file_stays_until_its_last_row_goes(collection):
    first, second = (make_capture(collection, screenshot=SCREENSHOT) for _ in range(2))
    erase(first)
    assert collect_noticed_files() == 0
    erase(second)
    assert collect_noticed_files() == 1


@pytest.mark.parametrize("way", ["save", "update", "stale delete"])
def test_every_way_of_dropping_a_name_is_noticed(capture, way):
    rows, name = Capture.objects.filter(pk=capture.pk), files.store(b"page", ".html")
    update_names(rows, html=name)
    assert collect_noticed_files() == 0
    {"save": capture.save, "update": lambda: update_names(rows, html=""), "stale delete": capture.delete}[way]()
    assert collect_files(ahead=SOON) == 1


def test_an_erasure_that_is_rolled_back_loses_nothing(collection):
    capture = make_capture(collection, screenshot=SCREENSHOT)
    with transaction.atomic():
        erase(capture)
        transaction.set_rollback(True)
    assert (collect_noticed_files(), stored_files()) == (0, {capture.screenshot})


def test_a_slow_job_keeps_what_it_stored_until_it_ends(collection):
    erase(make_capture(collection, screenshot=SCREENSHOT))
    with holding_files():
        files.store(SCREENSHOT, ".png")
        assert collect_files(ahead=timedelta(hours=5)) == 0
    assert collect_files(ahead=SOON) == 1


def test_a_refused_request_leaves_nothing(owner, collection, monkeypatch):
    def refuse(*_, **__):
        assert stored_files()
        raise InputError("No.")

    monkeypatch.setattr("repository.capturing.capture_order.get_or_add_page", refuse)
    body = {"collection": collection.slug, "file": SimpleUploadedFile("page.html", b"<p>Secret</p>")}
    assert api_as(owner).post("/api/v1/captures", body, format="multipart").status_code == 400
    assert (collect_files(ahead=SOON), stored_files()) == (1, set())


def test_naming_a_file_that_has_gone_is_refused(capture):
    name = files.store(b"page", ".html")
    collect_noticed_files()
    capture.html = name
    with pytest.raises(InputError, match="deleted meanwhile"), transaction.atomic():
        capture.save()
    assert named_files() == set()


def test_a_file_that_is_named_again_after_the_search_for_names_stays(collection, monkeypatch):
    erase(make_capture(collection, screenshot=SCREENSHOT))

    def names_and_then_a_new_row():
        yield from named_files()
        monkeypatch.undo()
        make_capture(collection, screenshot=SCREENSHOT)
        # A second collector takes the new notices away.
        collect_noticed_files()

    monkeypatch.setattr(file_collector, "all_names", names_and_then_a_new_row)
    assert collect_noticed_files() == 0
    assert stored_files() == named_files() != set()


def test_a_store_that_refuses_is_asked_again(collection):
    erase(make_capture(collection, screenshot=SCREENSHOT))
    with patch("pathlib.Path.unlink", side_effect=PermissionError), pytest.raises(PermissionError):
        collect_noticed_files()
    assert collect_noticed_files() == 1


def test_a_thumbnail_drawn_during_the_erasure_is_not_kept(collection, monkeypatch):
    capture = make_capture(collection, screenshot=SCREENSHOT)

    def draw_slowly(_):
        erase(capture)
        collect_noticed_files()
        return b"picture"

    monkeypatch.setattr(thumbnails, "_draw", draw_slowly)
    assert pages_as().get(capture.thumbnail_url).status_code == 200
    assert stored_files() == set()


def test_a_file_that_has_just_gone_is_not_found(collection):
    capture = make_capture(collection, screenshot=SCREENSHOT)
    default_storage.delete(capture.screenshot)
    assert [pages_as().get(url).status_code for url in (capture.thumbnail_url, capture.picture_url)] == [404, 404]


def test_an_idle_collector_asks_one_question(collection, django_assert_num_queries):
    make_capture(collection, screenshot=SCREENSHOT)
    with django_assert_num_queries(1):
        collect_files()


def test_every_field_that_names_a_file_in_a_full_site_is_declared():
    full_site.build()
    settle()
    assert stored_files() == named_files()
    undeclared = set()
    for model in apps.get_models():
        declared = DECLARED.get(model, {})
        for row in model._base_manager.values() if model is not FileNotice else ():
            for field, value in row.items():
                known = set(names_in(value, declared[field])) if field in declared else set()
                if set(re.findall(r"[0-9a-f]{2}/[0-9a-f]{64}[.\w]*", str(value))) - known:
                    undeclared.add(f"{model._meta.label}.{field}")
    assert undeclared == set()
