"""`rediss://`, against Redis servers with certificates of a private authority."""

import re
from datetime import UTC, datetime

import pytest
import trustme

from mob.operations.checks import check_public_settings
from mob.redis_address import redis_address
from pageseg.errors import InputError
from tests.support.server import Api, Server, wait_until
from tests.support.services import Redis, Worker

AUTHORITY = trustme.CA()

_TRY_BOTH = """
from django.core.cache import cache
from kombu.exceptions import OperationalError
from mob.celery import app
print("cache:", cache.certificate_fault() or cache.is_reachable())
for connection in (app.connection_for_read(), app.connection_for_write()):
    try:
        print("broker:", connection.ensure_connection(max_retries=0).connected)
    except OperationalError as error:
        print("broker:", error)
"""


@pytest.fixture
def authority(tmp_path):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    return f"ssl_ca_certs={tmp_path / 'authority.pem'}"


@pytest.fixture
def read(monkeypatch):
    def read_address(url):
        monkeypatch.setenv("REDIS_URL", url)
        return redis_address("REDIS_URL")

    return read_address


def try_both(mob, url):
    return mob("manage", "shell", "--no-imports", "--command", _TRY_BOTH, REDIS_URL=url).stdout.splitlines()


@pytest.mark.services
def test_a_site_works_over_tls_with_a_private_authority_and_a_clients_certificate(authority, tmp_path):
    AUTHORITY.issue_cert("mob").private_key_and_cert_chain_pem.write_to_path(tmp_path / "client.pem")
    options = f"{authority}&ssl_certfile={tmp_path / 'client.pem'}&ssl_cert_reqs=CERT_REQUIRED"
    with (
        Redis(AUTHORITY.issue_cert("127.0.0.1"), clients_of=AUTHORITY) as redis,
        Server(tmp_path, "--processes", "1", REDIS_URL=f"{redis.url}?{options}") as site,
        Worker(site.environment, "--concurrency", "1") as worker,
    ):
        (admin,) = site.add_users("root", role="admin")
        upload = {"file": ("blocks.csv", "url,x,y,width,height\nhttps://tls.example/,0,0,100,100\n")}
        # Unlike a best segmentation, a job runs only when its message arrives.
        job = admin.post("collections/default/imports", files=upload).json()["id"]
        wait_until(lambda: admin.get(f"jobs/{job}").json()["state"] == "done", what="the import")
        wait_until(lambda: Api(site).get(f"{site.url}/healthz").json()["status"] == "ok", what="every worker")
        assert 'mob_up{part="redis"} 1.0' in admin.get(f"{site.url}/metrics").text
        assert not re.search("Traceback|insecure|unreachable", site.output() + worker.output())


@pytest.mark.services
@pytest.mark.parametrize(
    ("certificate", "is_authority_named", "fault"),
    [
        (AUTHORITY.issue_cert("127.0.0.1"), False, "unable to get local issuer"),
        (AUTHORITY.issue_cert("redis.example.org"), True, "mismatch"),
        (AUTHORITY.issue_cert("127.0.0.1", not_after=datetime(2020, 1, 1, tzinfo=UTC)), True, "expired"),
    ],
    ids=["unknown authority", "another host", "expired"],
)
def test_no_connection_takes_a_bad_certificate(mob, authority, certificate, is_authority_named, fault):
    with Redis(certificate) as redis:
        url = f"{redis.url}?{authority}" if is_authority_named else redis.url
        assert [fault in answer for answer in try_both(mob, url)] == [True] * 3
        refused = mob("worker", REDIS_URL=url)
    assert refused.returncode == 2
    assert re.search(f"not trusted: .*{fault}.*ssl_ca_certs", refused.stderr)


@pytest.mark.services
def test_the_checks_can_be_turned_off_by_name(mob):
    with Redis(AUTHORITY.issue_cert("redis.example.org")) as redis:
        assert try_both(mob, f"{redis.url}?ssl_cert_reqs=none") == ["cache: True", "broker: True", "broker: True"]


@pytest.mark.parametrize(
    ("query", "is_refused"), [("", False), ("ssl_cert_reqs=none", True), ("ssl_check_hostname=False", True)]
)
def test_a_public_site_refuses_a_check_that_is_turned_off(read, settings, query, is_refused):
    settings.MOB_URL, settings.MOB_REDIS_TLS = "https://mob.example.org", read(f"rediss://host?{query}").tls
    assert ("mob.unverified_redis" in {error.id for error in check_public_settings()}) == is_refused


def test_the_rest_of_the_address_stays(read, authority):
    kept = "rediss://mob:p%40ss@[::1]:6380/2?socket_timeout=3"
    assert read(f"{kept}&{authority}").url == kept


@pytest.mark.parametrize(
    ("scheme", "query", "remedy"),
    [
        ("redis", "ssl_cert_reqs=required", "Begin it with rediss://"),
        ("rediss", "ssl_cert_reqs=requierd", "Choose among required"),
        ("rediss", "ssl_check_hostname=", "Choose among true"),
        ("rediss", "sslrootcert=ca.pem", "Choose among ssl_ca_certs"),
        ("rediss", "ssl_ca_certs=/absent.pem", "No such file"),
        ("rediss", f"ssl_ca_certs={__file__}", "PEM"),
        ("rediss", f"ssl_keyfile={__file__}", "key of ssl_certfile"),
    ],
)
def test_a_bad_option_is_refused_without_the_password(read, scheme, query, remedy):
    with pytest.raises(InputError, match=remedy) as refusal:
        read(f"{scheme}://:hunter2@host/0?{query}")
    assert "hunter2" not in str(refusal.value)
