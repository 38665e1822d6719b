"""The client against servers that are slow, broken, or not MoB at all."""

import io
import json
import socket
import traceback
import zipfile

import pytest

from pageseg import ApiError, Client, InputError, JobFailed, Unreachable, WaitTimeout
from pageseg.client import connection
from pageseg.client.connection import Connection
from pageseg.client.download import download
from pageseg.client.progress import Waiter

TOKEN = "mob_" + "s3cret" * 7
NO_RESULTS = {"next": None, "previous": None, "results": []}
JOB = {"id": "7", "kind": "export", "state": "done", "done": 3, "total": 3, "error": "", "result": {}}

pytestmark = pytest.mark.usefixtures("no_pauses")


def answer(status, data=b"<h1>Proxy</h1>", cut=0, **headers):
    def write(handler):
        content = json.dumps(data).encode() if isinstance(data, dict) else data
        handler.send_response(status)
        media_type = "application/json" if isinstance(data, dict) else "text/html"
        for name, value in {"Content-Type": media_type, "Content-Length": len(content), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content[: len(content) - cut])

    return write


def refusal(status, code, message="Wait.", **headers):
    return answer(status, {"errors": [{"code": code, "message": message}]}, **headers)


def serve(site, path, *answers):
    """The last one is repeated. Gives the headers of each request."""
    waiting, seen = list(answers), []

    def next_answer(handler):
        seen.append(handler.headers)
        (waiting.pop(0) if len(waiting) > 1 else waiting[0])(handler)

    site.add(f"/api/v1/{path}", next_answer, status=0)
    return seen


@pytest.fixture
def mob(site):
    serve(site, "labels", answer(200, NO_RESULTS))
    return Client(site.url(), TOKEN, retries=5)


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(connection.time, "sleep", taken.append)
    return taken


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("http://localhost:8000/", "http://localhost:8000"),
        (" localhost:8000 ", "http://localhost:8000"),
        ("HTTPS://Lab.example/mob/api/v1/", "https://lab.example/mob"),
        ("http://10.0.0.7/api/v1/docs#top", "http://10.0.0.7"),
        ("http://[::1]:8000/?page=2", "http://[::1]:8000"),
    ],
)
def test_an_address_is_taken_as_people_paste_it(given, meant):
    assert repr(Client(given, TOKEN)) == f"Client({meant!r})"


@pytest.mark.parametrize(
    "arguments",
    [
        (TOKEN, "http://localhost"),
        (f"http://me:{TOKEN}@localhost", None),
        ("ftp://localhost", TOKEN),
        (None, TOKEN),
        ("http://localhost:port", TOKEN),
        ("http://localhost", f"ana {TOKEN}"),
        ("http://localhost", f"{TOKEN}\nX: y"),
        ("http://localhost", TOKEN.encode()),
    ],
)
def test_a_wrong_address_or_token_is_refused_unquoted(arguments):
    with pytest.raises(InputError) as caught:
        Client(*arguments)
    assert TOKEN not in str(caught.value)


def test_faults_that_pass_are_retried(site, mob):
    faults = [lambda handler: None, answer(502), refusal(503, "database_unavailable"), answer(504)]
    seen = serve(site, "jobs/7", *faults, answer(200, JOB, cut=5), answer(200, JOB))
    assert mob.wait("7").state == "done"
    assert len(seen) == 6


def test_pauses_grow_until_the_retries_are_used_up(site, mob, pauses, monkeypatch):
    monkeypatch.setattr(connection, "_FIRST_PAUSE", 0.25)
    serve(site, "jobs/7", refusal(503, "database_unavailable", "MoB cannot use its database."))
    with pytest.raises(Unreachable, match=r"in 6 tries \(MoB cannot use its database"):
        mob.wait("7")
    assert len(pauses) == 5
    assert pauses == sorted(pauses)


def test_it_waits_as_long_and_as_often_as_it_is_told(site, mob, pauses):
    later = [refusal(429, "throttled", Retry_After=40), *[refusal(202, "not_ready", Retry_After=2)] * 9]
    serve(site, "jobs/7", *later, answer(200, JOB))
    assert mob.wait("7").done == 3
    assert pauses == [40, *[2] * 9]


def test_it_does_not_wait_beyond_its_timeout(site, mob):
    serve(site, "jobs/7", refusal(429, "throttled", Retry_After=7200))
    with pytest.raises(WaitTimeout, match="over 3600 s"):
        mob.wait("7")


@pytest.mark.parametrize("status", [400, 403, 404, 409, 500])
def test_a_refusal_is_not_repeated_and_never_quotes_the_token(site, mob, status):
    seen = serve(site, "jobs/7", refusal(status, "no", f"Not with {TOKEN}."))
    with pytest.raises(ApiError, match="Not with") as caught:
        mob.wait("7")
    assert (caught.value.status, caught.value.code, len(seen)) == (status, "no", 1)
    assert TOKEN not in "".join(traceback.format_exception(caught.value))


def test_a_redirect_is_told_and_not_followed(site, inner_site, mob):
    serve(site, "jobs/7", answer(307, Location=inner_site.url("/api/v1/jobs/7")))
    with pytest.raises(Unreachable, match=f"redirects to {inner_site.url('')},"):
        mob.wait("7")
    assert inner_site.connections == 0


@pytest.mark.parametrize("other", [answer(404), answer(200), answer(200, {"ok": 1}), refusal(404, "no"), answer(401)])
def test_another_server_is_named_as_such_and_gets_no_token(site, other):
    seen = serve(site, "labels", other)
    with pytest.raises(Unreachable, match="is not MoB's"):
        Client(site.url(), TOKEN).collections()
    assert [headers["Authorization"] for headers in seen] == [None]
    assert site.requests == ["/api/v1/labels"]


def test_a_server_that_is_down_or_speaks_no_tls_is_named(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match=r"Connection refused.*that MoB is running"):
            Client(f"127.0.0.1:{deaf.getsockname()[1]}", TOKEN).collections()
    with pytest.raises(Unreachable, match="whether it is http://"):
        Client(f"https://127.0.0.1:{site.port}", TOKEN).collections()


def test_only_https_goes_through_a_proxy(site, inner_site, mob, monkeypatch):
    monkeypatch.setenv("no_proxy", "other.test")
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://me:secret@127.0.0.1:{inner_site.port}")
    serve(site, "jobs/7", answer(200, JOB))
    Client(mob.url, TOKEN).wait("7")
    assert inner_site.connections == 0
    with pytest.raises(Unreachable, match="Tunnel connection failed") as caught:
        Client("https://mob.test", TOKEN, retries=0).collections()
    assert (inner_site.connections, "secret" in str(caught.value)) == (1, False)


def test_a_download_that_breaks_off_starts_again_and_a_damaged_one_leaves_nothing(site, mob, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("labels/a.txt", "0 0.5 0.5 1 1")
    waiter = Waiter(Connection(mob.url, TOKEN, 5, None), False, None)
    serve(site, "exports/7", answer(200, packed.getvalue(), cut=30), answer(200, packed.getvalue()))
    assert (download(waiter, "exports/7", tmp_path / "data") / "labels" / "a.txt").read_text() == "0 0.5 0.5 1 1"
    serve(site, "exports/7", answer(200, packed.getvalue()[:-30]))
    with pytest.raises(Unreachable, match="is damaged"):
        download(waiter, "exports/7", tmp_path / "data.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_a_job_fails_with_its_reason_or_outlasts_the_timeout(site, mob):
    serve(site, "jobs/7", answer(200, {**JOB, "state": "queued"}))
    with pytest.raises(WaitTimeout, match="No worker has taken it up") as late:
        mob.wait("7", timeout=0)
    serve(site, "jobs/7", answer(200, {**JOB, "state": "failed", "error": "The disk is full."}))
    with pytest.raises(JobFailed, match="The disk is full"):
        mob.wait(late.value.job)


@pytest.mark.parametrize("progress", [True, False])
def test_the_bar_follows_the_job_unless_it_is_off(site, mob, capsys, progress):
    serve(site, "jobs/7", answer(200, {**JOB, "state": "running", "done": 1}), answer(200, JOB))
    Client(mob.url, TOKEN, progress=progress).wait("7")
    shown = capsys.readouterr().err
    assert ("1/3" in shown and "3/3" in shown) if progress else shown == ""
