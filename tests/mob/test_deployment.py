"""A public site as docs/deployment.md sets it up: two web machines, PostgreSQL, Redis, S3, SMTP and workers."""

import json
import os
import re
import secrets
import time
from types import SimpleNamespace

import psycopg2
import pytest
import requests

from tests.support.command import run_mob
from tests.support.server import PASSWORD, Api, Server, wait_until
from tests.support.services import S3, Mailbox, Postgres, Redis, Worker, free_port, mob_as_another_user
from tests.support.site import png
from tests.support.upload_stream import body_for, queue_lengths, send_with_capture

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

HOST = "mob.example.org"
WRITES_A_MINUTE = 40


def through_proxy(server, token=None, address="192.0.2.1"):
    """A client whose requests look as the TLS proxy passes them on."""
    client = Api(server, token)
    client.headers.update({"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": address})
    return client


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis, S3() as s3, Mailbox() as mailbox:
        variables = {
            "MOB_URL": f"https://{HOST}",
            "MOB_SECRET_KEY": secrets.token_urlsafe(50),
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": mailbox.url,
            "MOB_UPLOADS_PER_MINUTE": str(WRITES_A_MINUTE),
            **s3.variables,
        }
        with (
            Server(tmp_path_factory.mktemp("one"), "--processes", "2", **variables) as one,
            Server(tmp_path_factory.mktemp("two"), "--processes", "1", **variables) as two,
            Worker(
                two.environment, "--queues", "consensus,jobs", "--concurrency", "1", command=mob_as_another_user()
            ) as worker,
        ):
            tokens = [client.token for client in one.add_users("root", "ana", "ben", "eager", role="admin")]
            yield SimpleNamespace(
                one=one, two=two, worker=worker, s3=s3, mailbox=mailbox, postgres=postgres, tokens=tokens
            )
            assert "Traceback" not in one.output() + two.output() + worker.output()


def test_djangos_deployment_check_is_clean(site):
    assert "no issues" in site.one.mob("manage", "check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize(
    ("command", "change", "remedy"),
    [
        ("worker", {"MOB_SECRET_KEY": "", "EMAIL_URL": ""}, r"(?s)mob\.no_key.*mob\.no_mail"),
        ("serve", {"MOB_S3_BUCKET": "absent"}, "the bucket must exist"),
        ("serve", {"DATABASE_URL": f"postgres://mob@127.0.0.1:{free_port()}/mob"}, "Check DATABASE_URL"),
        ("serve", {"MOB_MAX_BLOCKS": "many"}, "MOB_MAX_BLOCKS .* whole number"),
    ],
    ids=["missing", "bucket", "database", "number"],
)
def test_a_bad_setting_stops_the_start_with_its_remedy(site, command, change, remedy):
    port = ["--port", "0"] if command == "serve" else []
    refused = run_mob(command, *port, environment={**site.one.environment, **change})
    assert refused.returncode == 2, refused.stderr
    assert re.search(remedy, refused.stderr)


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
@pytest.mark.parametrize(
    ("words", "change"),
    [
        (["worker"], {}),
        (["worker", "--queues", "captures"], {}),
        (["worker", "--queues", "jobs"], {}),
        (["serve", "--port", "0"], {"REDIS_URL": ""}),
        (["add", "page.html"], {}),
    ],
    ids=["all", "captures", "jobs", "embedded", "add"],
)
def test_what_would_start_chromium_does_not_start_as_root(site, words, change):
    refused = run_mob(*words, environment={**site.one.environment, **change})
    assert (refused.returncode, "Run this command as another user" in refused.stderr) == (2, True), refused.stderr


def test_only_the_probes_answer_without_tls(site):
    plain = Api(site.one)
    assert plain.get(f"{site.one.url}/", allow_redirects=False).headers["Location"] == f"https://{HOST}/"
    health = plain.get(f"{site.one.url}/healthz").json()
    assert health == {"status": "degraded", "database": "ok", "files": "ok", "redis": "ok", "workers": "missing"}
    page = through_proxy(site.one).get(f"{site.one.url}/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]


def test_files_sent_to_one_machine_are_in_the_bucket_and_served_by_the_other(site):
    answer = send_with_capture(through_proxy(site.one, site.tokens[1]), body_for("https://s3.example/"), "<p>In S3</p>")
    capture, other = answer.json()["capture"], through_proxy(site.two)
    assert other.get(f"captures/{capture}/screenshot").content == png(1000, 2000)
    assert other.get(f"{site.two.url}/captures/{capture}/thumbnail").headers["Content-Type"] == "image/webp"
    keys = [each["Key"] for each in site.s3.client().list_objects_v2(Bucket=S3.BUCKET)["Contents"]]
    assert {"png", "json", "html", "webp"} <= {key.rpartition(".")[2] for key in keys}
    assert not (site.one.folder / "data" / "files").exists()


def test_with_s3_down_an_upload_with_files_is_refused_whole_and_others_are_taken(site):
    client, body = through_proxy(site.one, site.tokens[1]), body_for("https://s3-down.example/")
    site.s3.stop()
    try:
        refused = send_with_capture(client, body, "<p>Later</p>")
        assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "files_unavailable")
        assert client.get("pages", params={"url": "https://s3-down.example/"}).json()["results"] == []
        assert client.post("segmentations", json=body_for("https://size-only.example/")).status_code == 201
    finally:
        site.s3.start()
    assert send_with_capture(client, body, "<p>Later</p>").status_code == 201


def sign_up(site, name):
    details = {"username": name, "email": f"{name}@example.org", "password": PASSWORD}
    return through_proxy(site.one).post(f"{site.one.url}/_allauth/app/v1/auth/signup", json=details)


def test_the_activation_link_comes_by_smtp_works_on_any_machine_and_stays_out_of_the_log(site):
    sign_up(site, "mailed")
    (mail,) = [mail for mail in site.mailbox.mails if mail["To"] == "mailed@example.org"]
    assert mail["From"] == f"MoB <mob@{HOST}>"
    path = re.search(rf"https://{HOST}(/\S+/)", mail.get_content())[1]
    through_proxy(site.two).get(site.two.url + path, allow_redirects=False)
    credentials = {"username": "mailed", "password": PASSWORD}
    assert through_proxy(site.one).post(f"{site.one.url}/_allauth/app/v1/auth/login", json=credentials).ok
    assert path.split("/")[-2] not in site.two.output()


def test_a_mail_server_that_is_down_is_named(site):
    site.mailbox.__exit__()
    try:
        refused = sign_up(site, "unmailed")
    finally:
        site.mailbox.__enter__()
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "mail_unavailable")


def test_the_limit_on_writes_holds_across_machines(site):
    machines = [through_proxy(server, site.tokens[3]) for server in (site.one, site.two)]
    # The count begins again each minute, so it is taken anew if a minute ended meanwhile.
    while True:
        minute = time.time() // 60
        answers = [machines[n % 2].post("segmentations", json={}).status_code for n in range(WRITES_A_MINUTE + 2)]
        if time.time() // 60 == minute:
            break
    assert answers[-2:] == [429, 429]


def test_the_limit_on_failed_logins_holds_across_machines(site):
    def log_in(number):
        server = (site.one, site.two)[number % 2]
        client = through_proxy(server, address=f"192.0.2.{number + 10}")
        wrong = {"username": "ben", "password": "not the password"}
        return client.post(f"{server.url}/_allauth/app/v1/auth/login", json=wrong).json()["errors"][0]["code"]

    assert list(map(log_in, range(11))) == ["username_password_mismatch"] * 10 + ["too_many_login_attempts"]


def test_logs_are_json_and_metrics_add_up_all_processes(site):
    answers = [through_proxy(site.one).get("labels", headers={"Connection": "close"}) for _ in range(30)]
    lines = [json.loads(line) for line in site.one.output().splitlines() if not line.startswith(("MoB is", "Log in"))]
    logged = {line["request_id"]: line for line in lines if line.get("route") == "/api/v1/labels"}
    assert set(logged) == {answer.headers["X-Request-Id"] for answer in answers}
    assert {(line["level"], line["status"], line["client"]) for line in logged.values()} == {("INFO", 200, "192.0.2.1")}
    metrics = Api(site.one, site.tokens[0]).get(f"{site.one.url}/metrics").text
    assert 'mob_requests_total{method="GET",route="/api/v1/labels",status="200"} 30.0' in metrics


def test_a_body_of_unknown_length_is_told_so(site):
    client = through_proxy(site.one, site.tokens[1])
    request = client.prepare_request(
        requests.Request("POST", f"{site.one.url}/api/v1/segmentations", data=iter([b"{}"]))
    )
    assert client.send(request).status_code == 411


def test_a_best_segmentation_does_not_wait_for_jobs(site):
    """An import stands still, because the test holds a table that it must write."""
    admin, ana = (through_proxy(site.one, token) for token in site.tokens[:2])
    capture = ana.post("segmentations", json=body_for("https://busy.example/")).json()["capture"]
    header = "url,page_width,page_height,x,y,width,height"
    tables = [f"{header}\nhttps://imported.example/{number},1000,800,0,0,100,100\n" for number in range(3)]
    with psycopg2.connect(site.postgres.url) as holder, holder.cursor() as cursor:
        cursor.execute("LOCK accounts_auditentry IN SHARE MODE")
        jobs = [
            admin.post("collections/default/imports", files={"file": ("blocks.csv", each)}).json()["id"]
            for each in tables
        ]
        wait_until(lambda: admin.get("pages", params={"q": "imported.example"}).json()["results"], what="an import")
        assert queue_lengths(admin)["jobs"] == 2
        through_proxy(site.two, site.tokens[2]).post("segmentations", json=body_for("https://busy.example/"))
        assert ana.settled_best(capture)["contributors"] == 2
        assert [admin.get(f"jobs/{job}").json()["state"] for job in jobs] == ["running", "queued", "queued"]
    holder.close()
    wait_until(lambda: admin.get(f"jobs/{jobs[-1]}").json()["state"] == "done", what="the imports")
    assert len(admin.get("pages", params={"q": "imported.example"}).json()["results"]) == 3


@pytest.mark.browser
def test_a_worker_that_is_not_root_captures(site):
    ana = through_proxy(site.one, site.tokens[1])
    with Worker(site.two.environment, "--queues", "captures", command=mob_as_another_user()):
        ordered = ana.post("captures", data={"collection": "default"}, files={"file": ("page.html", "<p>Sandboxed")})
        assert ordered.status_code == 202, ordered.text
        address = f"captures/{ordered.json()['id']}"
        wait_until(lambda: ana.get(address).json()["status"] != "pending", what="the capture")
    assert "Sandboxed" in ana.get(f"{address}/html").text
