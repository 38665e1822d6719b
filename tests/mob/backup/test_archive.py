from dataclasses import replace

import pytest
from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from mob.backup import tables
from mob.backup.archive import Manifest, creating, verified, write_manifest
from mob.backup.site_restore import ensure_restorable
from pageseg.errors import InputError

MANIFEST = Manifest("2026-01-01T00:00:00+00:00", [], {}, 0, 1, "")


def written(path, manifest=MANIFEST, member="files/ab/name"):
    with creating(path) as archive:
        archive.writestr(member, b"content")
        write_manifest(archive, manifest)
    return path


def read(path):
    with verified(path) as (_, manifest):
        return manifest


def test_any_changed_byte_any_cut_and_any_addition_is_refused(tmp_path):
    path = written(tmp_path / "site.zip")
    assert read(path) == MANIFEST
    whole = path.read_bytes()
    changed = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in [*changed, *(whole[:length] for length in range(len(whole))), whole + b"\n"]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            read(path)


def test_a_file_whose_name_leaves_the_store_is_refused(tmp_path):
    with pytest.raises(InputError, match="damaged"):
        read(written(tmp_path / "site.zip", member="files/../secret-key"))


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(InputError, match=r"format 2.*Upgrade"):
        read(written(tmp_path / "site.zip", replace(MANIFEST, format=2)))


def test_a_backup_that_fails_leaves_the_last_one(tmp_path):
    path = written(tmp_path / "site.zip")
    with pytest.raises(OSError, match="No space"), creating(path):
        raise OSError("No space left on device")
    assert (list(tmp_path.iterdir()), read(path)) == ([path], MANIFEST)


def test_tables_that_this_version_does_not_know_are_refused():
    columns = {table: list(tables.fields_by_column(model)) for table, model in tables.models_by_table(apps).items()}
    current = replace(MANIFEST, migrations=list(map(list, MigrationLoader(None).graph.nodes)), columns=columns)
    ensure_restorable(current)
    with pytest.raises(InputError, match=r"accounts\.9999_later"):
        ensure_restorable(replace(current, migrations=[*current.migrations, ["accounts", "9999_later"]]))
    with pytest.raises(InputError, match="accounts_user"):
        ensure_restorable(replace(current, columns={**columns, "accounts_user": ["id"]}))
