import pytest

from mob import environment
from mob.operations.checks import ensure_fit_to_serve, ensure_may_start_chromium
from pageseg import chromium, load_source
from pageseg.errors import InputError

KEY = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


@pytest.fixture
def public(settings):
    settings.MOB_URL, settings.EMAIL_URL = "https://mob.example.org", "smtp://mail.example.org"
    settings.SECRET_KEY = settings.MOB_GIVEN_SECRET_KEY = KEY
    settings.REDIS_URL = "redis://redis.example.org"
    return settings


@pytest.mark.parametrize(
    ("name", "value", "check", "remedy"),
    [
        ("DEBUG", True, "mob.debug", "Unset it"),
        ("MOB_URL", "http://mob.example.org", "mob.plain_http", "TLS proxy"),
        ("SECRET_KEY", "change-me", "mob.weak_key", "token_urlsafe"),
        ("SECRET_KEY", "ab" * 40, "mob.weak_key", "token_urlsafe"),
        ("MOB_GIVEN_SECRET_KEY", "", "mob.no_key", "the same one"),
        ("EMAIL_URL", "", "mob.no_mail", "smtp"),
        ("MOB_ALLOW_PRIVATE_ADDRESSES", True, "mob.private_addresses", "Unset it"),
        ("MOB_METRICS_TOKEN", "short", "mob.weak_metrics_token", "token_urlsafe"),
    ],
)
def test_a_public_site_refuses_an_unsafe_setting_unless_its_risk_is_accepted(public, name, value, check, remedy):
    ensure_fit_to_serve()
    setattr(public, name, value)
    with pytest.raises(InputError, match=f"{remedy}.*{check}"):
        ensure_fit_to_serve()
    public.SILENCED_SYSTEM_CHECKS = [check]
    ensure_fit_to_serve()


@pytest.mark.parametrize("url", ["", "http://localhost:8000", "http://127.0.0.1:8000", "http://[::1]"])
def test_a_local_site_needs_nothing(public, url):
    public.MOB_URL, public.EMAIL_URL, public.MOB_GIVEN_SECRET_KEY = url, "", ""
    ensure_fit_to_serve()


@pytest.fixture
def root(monkeypatch):
    monkeypatch.setattr(chromium, "is_root", lambda: True)


def test_a_public_site_starts_no_chromium_as_root(public, root, tmp_path):
    (tmp_path / "page.html").write_text("<p>Page")
    with pytest.raises(InputError, match="as another user"):
        ensure_may_start_chromium()
    with pytest.raises(InputError, match="as another user"):
        load_source(tmp_path / "page.html", offline=True)


@pytest.mark.parametrize(
    ("name", "value"),
    [("MOB_URL", ""), ("MOB_URL", "http://localhost:8000"), ("SILENCED_SYSTEM_CHECKS", ["mob.root_chromium"])],
)
def test_root_may_start_chromium_on_a_local_site_or_with_the_risk_accepted(public, root, name, value):
    setattr(public, name, value)
    assert chromium.launch_refusal() == ""


def database_address(name):
    return environment.address(name, ("postgres",), "postgres://HOST/NAME")


@pytest.mark.parametrize(
    ("read", "typed", "meant"),
    [
        (environment.flag, " True\r", True),
        (environment.flag, "OFF", False),
        (lambda name: environment.number(name, 5), " 12 ", 12),
        (lambda name: environment.number(name, 5), "", 5),
        (environment.site_address, "HTTPS://MoB.example.org/", "https://mob.example.org"),
    ],
)
def test_values_are_read_as_people_type_them(monkeypatch, read, typed, meant):
    monkeypatch.setenv("MOB_SETTING", typed)
    assert read("MOB_SETTING") == meant


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (environment.flag, "perhaps"),
        (lambda name: environment.number(name, 5), "100MB"),
        (lambda name: environment.number(name, 5), "0"),
        (environment.site_address, "mob.example.org"),
        (environment.site_address, "https://example.org/mob"),
        (database_address, "mysql://mob:hunter2@host/mob"),
        (database_address, "postgres://mob:hunter2/x@host/mob"),
    ],
)
def test_a_value_that_cannot_be_used_is_named_without_its_password(monkeypatch, read, typed):
    monkeypatch.setenv("MOB_SETTING", typed)
    with pytest.raises(InputError, match="MOB_SETTING") as refusal:
        read("MOB_SETTING")
    assert "hunter2" not in str(refusal.value)
