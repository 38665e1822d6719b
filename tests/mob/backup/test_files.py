"""Backups and restores beside erasures, running servers and a store that is not whole."""

import subprocess
import sys
from contextlib import ExitStack
from zipfile import ZipFile

import pytest

from mob.backup.archive import creating, verified
from tests.support.command import run_mob
from tests.support.data import ROOT
from tests.support.server import Server, wait_until
from tests.support.services import S3, PgBouncer, Postgres, Redis, Worker, small_disk

pytestmark = [pytest.mark.timeout(900), pytest.mark.slow]

EARLIER_BACKUP = ROOT / "tests/compatibility/stored/0.1.0/backup.zip"

_START = """
from mob.django_load import load_django
load_django()
from mob.startup import start_django
start_django()
from django.db import transaction
from repository.file_collector import collect_files
from repository.models import Capture
from repository.removal import erase_everywhere
from tests.support.files import *
from tests.support.site import make_capture
"""

_PAUSED_BACKUP = """
import sys
from pathlib import Path
from mob.backup import site_save
add_file = site_save._add_file
def add_after_a_pause(*arguments):
    print("rows saved", flush=True)
    sys.stdin.read()
    add_file(*arguments)
site_save._add_file = add_after_a_pause
site_save.back_up(Path({path!r}))
"""

# Each writer makes and erases pages with the same three files, while two collectors grant no time at all.
_RACE = """
import random, time
from concurrent.futures import ThreadPoolExecutor
from pageseg.errors import InputError
from repository import files
def write(seed):
    chance, made = random.Random(seed), 0
    while made < 10:
        name = files.store(b"%d" % chance.randrange(3), ".html")
        try:
            with transaction.atomic():
                capture = make_capture()
                capture.html = name
                capture.save()
                time.sleep(chance.random() / 50)
        except InputError:
            continue
        made += 1
        files.read(name)
        erase_everywhere(Capture.objects.filter(pk=capture.pk))
        time.sleep(chance.random() / 2)
def collect(_):
    deleted = 0
    while not all(writer.done() for writer in writers):
        deleted += collect_noticed_files()
        time.sleep(0.03)
    return deleted
with ThreadPoolExecutor(5) as pool:
    writers = [pool.submit(write, seed) for seed in range(3)]
    print(sum(pool.map(collect, range(2))))
for writer in writers:
    writer.result()
collect_noticed_files()
assert stored_files() == set()
"""


def start(site, code):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", _START + code], env=site.environment, **pipes)


def run(site, code):
    with start(site, code) as process:
        printed = process.communicate()[0]
    assert process.returncode == 0
    return printed.split()


def add_page(site, html):
    """Gives its file's name."""
    return run(site, f"print(make_capture(html={html!r}).html)")[0]


def files_of(site):
    folder = site.folder / "data" / "files"
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def files_in(backup):
    with ZipFile(backup) as archive:
        return {name.removeprefix("files/") for name in archive.namelist() if name.startswith("files/")}


def refusal(site, *arguments):
    refused = run_mob(*arguments, environment=site.environment, stdin="")
    assert refused.returncode == 2, refused.stderr
    return refused.stderr


@pytest.fixture
def site(tmp_path):
    return Server(tmp_path / "site")


@pytest.fixture(params=["sqlite", pytest.param("postgresql and s3", marks=pytest.mark.services)])
def either_site(request, tmp_path):
    with ExitStack() as stack:
        variables = {}
        if request.param != "sqlite":
            postgres, s3 = stack.enter_context(Postgres()), stack.enter_context(S3())
            variables = {"DATABASE_URL": postgres.url, "MOB_S3_PREFIX": "site", **s3.variables}
        yield Server(tmp_path / "site", **variables)


@pytest.mark.slow
def test_no_file_goes_under_a_backup_and_the_next_one_holds_nothing_erased(either_site, tmp_path):
    site, backup, name = either_site, tmp_path / "site.zip", add_page(either_site, "<p>Secret</p>")
    with start(site, _PAUSED_BACKUP.format(path=str(backup))) as paused:
        assert paused.stdout.readline() == "rows saved\n"
        assert run(site, "erase_everywhere(Capture.objects.all()); print(collect_noticed_files())") == ["0"]
        paused.communicate()
    assert files_in(backup) == {name}
    site.mob("restore", backup, "--check")
    site.mob("backup", backup)
    with ZipFile(backup) as archive:
        assert not any(name.encode() in archive.read(member) + member.encode() for member in archive.namelist())
    # The command has collected, since no server does.
    assert run(site, "print(*stored_files())") == []


@pytest.mark.slow
def test_a_killed_backup_holds_up_no_deletion(either_site, tmp_path):
    add_page(either_site, "<p>Secret</p>")
    with start(either_site, _PAUSED_BACKUP.format(path=str(tmp_path / "site.zip"))) as paused:
        assert paused.stdout.readline() == "rows saved\n"
        paused.kill()
    assert run(either_site, "erase_everywhere(Capture.objects.all()); print(collect_noticed_files())") == ["1"]


@pytest.mark.slow
def test_no_live_file_is_lost_in_a_race_with_the_collector(either_site):
    (deleted,) = run(either_site, _RACE)
    assert int(deleted) > 0


@pytest.mark.slow
def test_a_server_leaves_no_trace_of_an_erased_page_within_a_minute(site):
    def traces():
        paths = [path for path in (site.folder / "data").rglob("*") if path.is_file()]
        return [path for path in paths if b"very-secret" in path.read_bytes()]

    with site:
        run(site, "make_capture(url='https://example.org/very-secret', html='<p>very-secret</p>')")
        assert len(traces()) >= 2
        run(site, "erase_everywhere(Capture.objects.all())")
        wait_until(lambda: not files_of(site) and not traces(), 60, "the erasure")


@pytest.mark.slow
def test_a_missing_or_damaged_file_is_reported_by_the_backup_and_the_check(site, tmp_path):
    missing, damaged, whole = (add_page(site, f"<p>{number}</p>") for number in range(3))
    (site.folder / "data/files" / missing).unlink()
    (site.folder / "data/files" / damaged).write_text("rotten")
    backup = tmp_path / "site.zip"
    for said in (refusal(site, "backup", backup), refusal(site, "restore", backup, "--check")):
        assert f"missing: {missing}\n  damaged: {damaged}\n" in said
    other = Server(tmp_path / "other")
    restored = run_mob("restore", backup, environment=other.environment)
    assert (restored.returncode, missing in restored.stderr, files_of(other)) == (0, True, {whole})


@pytest.mark.slow
def test_the_check_finds_what_a_backup_of_0_1_0_lacks(site, tmp_path):
    site.mob("restore", EARLIER_BACKUP, "--check")
    lost = min(name for name in files_in(EARLIER_BACKUP) if name.endswith(".png"))
    with verified(EARLIER_BACKUP) as (old, _), creating(tmp_path / "short.zip") as new:
        for member in set(old.namelist()) - {f"files/{lost}"}:
            new.writestr(member, old.read(member))
    assert f"missing: {lost}" in refusal(site, "restore", tmp_path / "short.zip", "--check")


def test_a_restore_leaves_only_named_files_and_those_that_are_not_mobs(site):
    add_page(site, "<p>Of the old site</p>")
    (site.folder / "data/files/notes.txt").write_text("The operator's")
    site.mob("restore", EARLIER_BACKUP, "--yes")
    assert files_of(site) == {*run(site, "print(*named_files())"), "notes.txt"}


def test_a_restore_asks_before_it_deletes_files_whose_database_is_elsewhere(site):
    name = add_page(site, "<p>Of the old site</p>")
    (site.folder / "data/mob.sqlite3").unlink()
    assert "Nothing was changed" in refusal(site, "restore", EARLIER_BACKUP)
    assert files_of(site) == {name}


@pytest.mark.services
def test_a_restore_that_runs_out_of_room_leaves_the_site_as_it_was(site, tmp_path):
    run(site, "[make_capture(html=str(number) * 400_000) for number in range(9)]")
    site.mob("backup", tmp_path / "large.zip")
    small = Server(tmp_path / "small")
    with small_disk(small.folder / "data/files", 2):
        name = add_page(small, "<p>Of the old site</p>")
        assert "No space left" in refusal(small, "restore", tmp_path / "large.zip", "--yes")
        assert files_of(small) == {name} == set(run(small, "print(*named_files())"))


@pytest.mark.slow
def test_a_restore_is_refused_beside_an_embedded_server(site):
    with site:
        assert "Stop them all" in refusal(site, "restore", EARLIER_BACKUP, "--yes")
        assert files_of(site) == set()
    site.mob("restore", EARLIER_BACKUP, "--yes")


@pytest.mark.services
def test_a_restore_is_refused_beside_the_services_of_another_machine(tmp_path):
    with Postgres() as postgres, PgBouncer(postgres, "transaction", 5) as pooler, Redis() as redis:
        with Server(tmp_path / "embedded", DATABASE_URL=postgres.url):
            direct = Server(tmp_path / "direct", DATABASE_URL=postgres.url)
            assert "Stop them all" in refusal(direct, "restore", EARLIER_BACKUP, "--yes")
        here, there = (Server(tmp_path / name, DATABASE_URL=pooler.url, REDIS_URL=redis.url) for name in "ab")
        for service in (there, Worker(there.environment, "--queues", "jobs")):
            with service:
                assert "Stop them all" in refusal(here, "restore", EARLIER_BACKUP, "--yes")
        here.mob("restore", EARLIER_BACKUP, "--yes")
        here.mob("backup", tmp_path / "pooled.zip")


def test_tidy_asks_and_then_deletes_what_no_row_names(site):
    name, stray = add_page(site, "<p>Kept</p>"), site.folder / f"data/files/00/{0:064}.png"
    stray.parent.mkdir()
    stray.write_text("Left behind")
    assert "Nothing was deleted" in refusal(site, "tidy")
    assert stray.exists()
    site.mob("tidy", "--yes")
    assert files_of(site) == {name}
