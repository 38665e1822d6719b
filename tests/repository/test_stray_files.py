"""The full pass, which must never empty a store that is not this database's alone."""

import os

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from repository.stray_files import notice_strays
from tests.support.files import collect_noticed_files, named_files, stored_files
from tests.support.site import make_capture


def stray(number):
    return default_storage.save(f"00/{number:064x}.png", ContentFile(b"left behind"))


def deleted_by_two_passes():
    notice_strays()
    assert collect_noticed_files() == 0
    before = set(stored_files())
    notice_strays()
    collect_noticed_files()
    return before - stored_files()


@pytest.fixture(autouse=True)
def _store_of_its_own(db, settings, tmp_path):
    settings.STORAGES = {
        **settings.STORAGES,
        "default": {**settings.STORAGES["default"], "OPTIONS": {"location": tmp_path}},
    }


@pytest.fixture
def pages(collection):
    return [make_capture(collection, html=f"<p>{number}</p>") for number in range(5)]


def test_what_a_crash_or_an_earlier_version_left_goes_and_other_peoples_files_stay(pages):
    export = default_storage.save("exchange/019a0000-0000-7000-8000-000000000000", ContentFile(b"zip"))
    default_storage.save(f"thumbnails/00/{2:064x}.webp", ContentFile(b"picture"))
    for foreign in ("notes.txt", "00/photo.png", "thumbnails/cat.webp", f"other-site/00/{1:064x}.png"):
        default_storage.save(foreign, ContentFile(b"not MoB's"))
    left = {stray(1), export, f"00/{2:064x}.png"}
    assert deleted_by_two_passes() == left


def test_an_empty_database_deletes_nothing():
    stray(1)
    assert deleted_by_two_passes() == set()


def test_a_new_database_deletes_no_file_from_before_it(pages):
    os.utime(default_storage.path(stray(1)), (0, 0))
    assert deleted_by_two_passes() == set()


def test_a_database_whose_files_are_elsewhere_deletes_nothing(pages, caplog):
    stray(1)
    for name in sorted(named_files())[:2]:
        default_storage.delete(name)
    assert deleted_by_two_passes() == set()
    assert "are not in the file store" in caplog.text


def test_a_database_that_names_little_of_the_store_deletes_nothing(pages, caplog):
    for number in range(6):
        stray(number)
    assert deleted_by_two_passes() == set()
    assert "mob tidy" in caplog.text


def test_a_store_that_another_database_uses_is_left_alone(pages, caplog):
    stray(1)
    default_storage.save("databases/20200101T000000.000000", ContentFile(b""))
    assert deleted_by_two_passes() == set()
    assert "another database" in caplog.text
