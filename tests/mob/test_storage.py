import os

import pytest
from django.core.files.base import ContentFile

from mob.storage import AtomicFileStorage


class BreaksHalfway(ContentFile):
    def chunks(self, chunk_size=None):
        yield b"half"
        raise OSError("No space left on device")


def test_a_write_that_fails_leaves_the_earlier_file(tmp_path):
    storage = AtomicFileStorage(tmp_path)
    storage.save("ab/name", ContentFile(b"whole"))
    with pytest.raises(OSError, match="No space"):
        storage.save("ab/name", BreaksHalfway(b""))
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"whole"]


def test_what_a_killed_process_left_is_no_file_of_the_store_and_goes_after_a_day(tmp_path):
    storage = AtomicFileStorage(tmp_path)
    storage.save("ab/name", ContentFile(b"whole"))
    old, being_written = tmp_path / ".partial/old", tmp_path / ".partial/new"
    old.touch()
    being_written.touch()
    os.utime(old, (0, 0))
    storage.prepare()
    assert list(storage.names()) == ["ab/name"]
    assert (old.exists(), being_written.exists()) == (False, True)
