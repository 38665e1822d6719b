"""`mob backup` and `mob restore` between real databases and file stores."""

import json
from dataclasses import replace

import pytest

from mob.backup.archive import creating, member_of, verified, write_manifest
from tests.support.command import run_mob
from tests.support.server import Api, Server, wait_until
from tests.support.services import S3, Postgres, Redis, Worker
from tests.support.upload_stream import UploadStream, body_for, queue_lengths

pytestmark = pytest.mark.timeout(900)

_FILL = """
from accounts.tokens import issue_token
from tests.support import full_site
from tests.support.files import collect_all_files
from django.conf import settings
settings.ALLOWED_HOSTS.append("testserver")
site = full_site.build()
site.collection.description = "Señal 网页 🙂 \\\\ 'a' \\"b\\" %s \\t\\r\\n"
site.collection.save()
collect_all_files()
print(issue_token(site.people["admin"], "test")[1])
"""

# By the ORM and the storage alone, so that it shares no code with the backup.
_READ = """
import hashlib, json
from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage as store
store.prepare()
def plain(value):
    return bytes(value).hex() if isinstance(value, (bytes, memoryview)) else str(value)
def walk(folder):
    folders, names = store.listdir(folder)
    yield from (folder + name for name in names)
    for inner in folders:
        yield from walk(f"{folder}{inner}/")
print(json.dumps({
    "key": settings.SECRET_KEY,
    "files": {name: hashlib.sha256(store.open(name).read()).hexdigest() for name in walk("")},
    **{model._meta.label: sorted(json.dumps(row, default=plain, sort_keys=True) for row in model._base_manager.values())
       for model in apps.get_models(include_auto_created=True)},
}))
"""


def content_of(site):
    return json.loads(site.python(_READ))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """An embedded site with one of everything, which is not running, and its backup."""
    site = Server(tmp_path_factory.mktemp("original"))
    site.backup = site.folder / "site.zip"
    site.mob("user", "add", "first")
    site.token = site.python(_FILL).strip()
    site.mob("backup", site.backup)
    site.content = content_of(site)
    assert site.content["files"]
    return site


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


def rewritten(backup, path, change_member, change_manifest=lambda manifest: manifest):
    with verified(backup) as (old, manifest), creating(path) as new:
        for name in set(old.namelist()) - {"manifest.json"}:
            new.writestr(name, change_member(name, old.read(name)))
        write_manifest(new, change_manifest(manifest))
    return path


@pytest.mark.slow
def test_everything_comes_back_on_a_new_machine_without_a_question(original, tmp_path):
    new = Server(tmp_path)
    new.mob("restore", original.backup)
    assert content_of(new) == original.content


def test_a_damaged_backup_changes_nothing(original, tmp_path, mob):
    (tmp_path / "cut.zip").write_bytes(original.backup.read_bytes()[:-1000])
    refused = mob("restore", tmp_path / "cut.zip", "--yes")
    assert (refused.returncode, "damaged" in refused.stderr) == (2, True)
    assert not (tmp_path / "mob-data").exists()


@pytest.mark.services
def test_existing_data_is_replaced_only_on_a_yes(original, tmp_path):
    used = Server(tmp_path)
    used.mob("user", "add", "somebody")
    assert run_mob("restore", original.backup, environment=used.environment, stdin="").returncode == 2
    assert len(content_of(used)["accounts.User"]) == 1
    assert run_mob("restore", original.backup, environment=used.environment, stdin="y\n").returncode == 0
    assert content_of(used) == original.content


@pytest.mark.services
def test_a_site_outgrows_its_machine_and_returns(original, postgres, tmp_path):
    with Redis() as redis, S3() as s3:
        variables = {"DATABASE_URL": postgres.new_database("grown"), "REDIS_URL": redis.url, **s3.variables}
        grown = Server(tmp_path / "grown", MOB_S3_PREFIX="site", **variables)
        grown.mob("restore", original.backup)
        assert content_of(grown) == original.content
        grown.mob("backup", tmp_path / "grown.zip")
        with grown, Worker(grown.environment):
            admin = Api(grown, original.token)
            wait_until(lambda: not admin.get("search?q=title").json()["pending"], 180, "the search index")
            assert len(admin.get("search?q=title").json()["results"]) >= 3
            # New rows get ids that the restored ones do not have.
            (newcomer,) = grown.add_users("newcomer")
            capture = newcomer.post("segmentations", json=body_for("https://new.example/")).json()["capture"]
            assert newcomer.settled_best(capture)["contributors"] == 1
    returned = Server(tmp_path / "returned")
    returned.mob("restore", tmp_path / "grown.zip")
    assert content_of(returned) == original.content


@pytest.mark.services
def test_a_row_that_postgresql_refuses_leaves_the_database_as_it_was(original, postgres, tmp_path):
    site = Server(tmp_path, DATABASE_URL=postgres.new_database("refusing"))
    site.mob("user", "add", "somebody")
    too_long = rewritten(
        original.backup,
        tmp_path / "long.zip",
        lambda name, data: data.replace(b'"first"', b'"%s"' % (b"x" * 200)) if "accounts_user" in name else data,
    )
    refused = run_mob("restore", too_long, "--yes", environment=site.environment)
    assert (refused.returncode, "accounts_user" in refused.stderr) == (2, True), refused.stderr
    (user,) = content_of(site)["accounts.User"]
    assert "somebody" in user


@pytest.mark.services
def test_a_backup_of_an_earlier_version_is_migrated(original, tmp_path):
    """The version in question had no sessions yet."""

    def earlier(manifest):
        columns = {table: names for table, names in manifest.columns.items() if table != "django_session"}
        return replace(
            manifest, columns=columns, migrations=[each for each in manifest.migrations if each[0] != "sessions"]
        )

    new = Server(tmp_path)
    unreadable = member_of("django_session")
    backup = rewritten(
        original.backup, tmp_path / "old.zip", lambda name, data: b"?" if name == unreadable else data, earlier
    )
    new.mob("restore", backup)
    assert content_of(new) == original.content


@pytest.mark.services
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_during_uploads_is_one_moment_of_the_site(database, postgres, tmp_path):
    variables = {"DATABASE_URL": postgres.new_database("busy")} if database == "postgresql" else {}
    with Server(tmp_path / "busy", **variables) as busy:
        (admin,) = busy.add_users("operator", role="admin")
        with UploadStream(busy.add_users("ana", "ben", "chen", "dara")) as stream:
            stream.wait_for_more(30)
            before = dict(stream.acknowledged)
            busy.mob("backup", tmp_path / "site.zip")
            assert len(stream.acknowledged) > len(before)
    assert stream.refusals == []
    stream.acknowledged = before
    restored = Server(tmp_path / "restored")
    restored.mob("restore", tmp_path / "site.zip")
    with restored:
        admin = Api(restored, admin.token)
        wait_until(lambda: queue_lengths(admin)["consensus"] == 0, what="the best segmentations")
    stream.assert_nothing_is_lost(restored)
