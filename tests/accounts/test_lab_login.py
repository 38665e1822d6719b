"""A lab's login, set up by settings alone, against an OpenID Connect provider on loopback."""

import html
import json
import re
from itertools import count

import pytest
import requests
from oidc_provider_mock import run_server_in_thread

from mob import lab_login_settings
from pageseg.errors import InputError
from tests.support.server import PASSWORD, Server

START = "/accounts/oidc/lab/login/"
CLIENT = {"MOB_OIDC_CLIENT_ID": "mob", "MOB_OIDC_CLIENT_SECRET": "secret"}
_numbers = count()


@pytest.fixture(scope="module")
def provider_server():
    with run_server_in_thread() as running:
        yield running


@pytest.fixture(scope="module")
def provider(provider_server):
    return f"http://localhost:{provider_server.server_port}"


def site_of(folder, provider, **variables):
    return Server(folder, **CLIENT, MOB_OIDC_ISSUER=provider, MOB_OIDC_NAME="Vision <Lab>", **variables)


def register(site, provider):
    """As the manual says. From then on, the provider refuses another callback address or secret."""
    wish = {"redirect_uris": [f"{site.url}{START}callback/"], "token_endpoint_auth_method": "client_secret_basic"}
    client = session().post(f"{provider}/oauth2/clients", json=wish).json()
    site.environment |= {
        "MOB_OIDC_ISSUER": provider,
        "MOB_OIDC_CLIENT_ID": client["client_id"],
        "MOB_OIDC_CLIENT_SECRET": client["client_secret"],
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory, provider):
    with site_of(tmp_path_factory.mktemp("lab"), provider) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


def session():
    made = requests.Session()
    made.trust_env = False
    return made


def member(provider, **claims):
    subject = f"subject{next(_numbers)}"
    claims = {"email": f"{subject}@example.edu", "email_verified": True, **claims}
    session().put(f"{provider}/users/{subject}", json={key: each for key, each in claims.items() if each is not None})
    return subject


class Visitor:
    def __init__(self, site):
        self.url, self.http = site.url, session()

    def post(self, path, **fields):
        self.http.get(f"{self.url}/accounts/login/")
        return self.http.post(self.url + path, {"csrfmiddlewaretoken": self.http.cookies["csrftoken"], **fields})

    def authorise(self, answer, **fields):
        """The address at which the provider sends them back."""
        at_provider = self.post(START, **fields).headers["Refresh"].partition("url=")[2]
        return self.http.post(at_provider, answer, allow_redirects=False).headers["Location"]

    def come_as(self, subject, **fields):
        return self.http.get(self.authorise({"sub": subject}, **fields))

    @property
    def name(self):
        return self.http.get(f"{self.url}/api/v1/me").json().get("username")


def told(answer):
    return html.unescape(" ".join(re.findall(r'class="notice error"[^>]*>([^<]*)', answer.text)))


@pytest.mark.browser
def test_a_newcomer_is_a_contributor_after_one_click_and_lands_where_they_were_going(site, provider, tab):
    subject = member(provider, preferred_username="first.comer")
    # The provider's page links a style sheet on the web.
    tab.route(re.compile("^https:"), lambda route: route.fulfill(body=""))
    tab.goto(f"{site.url}/account/")
    tab.get_by_role("button", name="Continue with Vision <Lab>").click()
    tab.fill("[name=sub]", subject)
    tab.press("[name=sub]", "Enter")
    tab.wait_for_url(f"{site.url}/account/")
    text = tab.inner_text("main")
    assert "first.comer" in text
    assert f"Contributor · {subject}@example.edu" in text
    assert "You can log in with Vision <Lab>." in text


def test_the_subject_opens_the_account_whatever_else_changes(site, provider):
    subject, first, second = member(provider, preferred_username="steady"), Visitor(site), Visitor(site)
    first.come_as(subject)
    session().put(f"{provider}/users/{subject}", json={"preferred_username": "renamed"})
    second.come_as(subject)
    assert first.name == second.name == "steady"


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("ADMIN", "ADMIN2"), ("a.name@example.edu", "a.name"), ("~ Zoë / x", "Zoë-x"), ("///", "user")],
)
def test_a_user_name_is_free_valid_and_no_address(site, provider, wanted, given):
    visitor = Visitor(site)
    visitor.come_as(member(provider, preferred_username=wanted))
    assert visitor.name == given


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"email": None}, "gave no email address"),
        ({"email_verified": False}, "MOB_OIDC_TRUST_EMAIL"),
        ({"email_verified": None}, "MOB_OIDC_TRUST_EMAIL"),
    ],
)
def test_a_newcomer_needs_a_confirmed_address(site, provider, claims, cause):
    visitor = Visitor(site)
    assert cause in told(visitor.come_as(member(provider, **claims)))
    assert visitor.name is None


def test_the_address_may_be_in_the_id_token_alone(site, provider, provider_server, monkeypatch):
    subject, visitor, app = member(provider), Visitor(site), provider_server.app

    def with_bare_user_info(environ, start_response):
        if environ["PATH_INFO"] != "/userinfo":
            return app(environ, start_response)
        start_response("200 OK", [("Content-Type", "application/json")])
        return [json.dumps({"sub": subject}).encode()]

    monkeypatch.setattr(provider_server, "app", with_bare_user_info)
    assert told(visitor.come_as(subject)) == ""
    assert visitor.name == subject


def test_an_account_is_connected_by_its_owner_and_never_by_its_address(site, provider):
    owner, newcomer = Visitor(site), Visitor(site)
    owner.post("/accounts/signup/", username="owner", email="owner@example.edu", password1=PASSWORD)
    owner.http.get(re.findall(r"http://\S+/confirm-email/\S+", site.output())[-1])
    subject = member(provider, email="Owner+lab@example.edu")
    assert "has an account here already" in told(newcomer.come_as(subject))
    assert newcomer.name is None

    assert "You can now log in with Vision &lt;Lab&gt;." in owner.come_as(subject, connect="").text
    newcomer.come_as(subject)
    assert newcomer.name == "owner"
    other = Visitor(site)
    other.come_as(member(provider))
    assert "Vision <Lab> opens another account" in told(other.come_as(subject, connect=""))

    owner.post("/accounts/oidc/lab/disconnect/")
    assert "has an account here already" in told(Visitor(site).come_as(subject))


def test_the_only_way_to_log_in_cannot_be_disconnected(site, provider):
    visitor = Visitor(site)
    visitor.come_as(member(provider))
    answer = visitor.post("/accounts/oidc/lab/disconnect/")
    assert (answer.status_code, "Set a password first" in answer.text) == (400, True)


def test_a_failed_login_keeps_its_goal_and_a_repeated_answer_does_no_harm(site, provider):
    visitor = Visitor(site)
    cancelled = visitor.http.get(visitor.authorise({"action": "deny"}))
    assert "cancelled or refused" in told(cancelled)
    refused = visitor.come_as(member(provider, email=None), next="/account/")
    assert refused.url == f"{site.url}/accounts/login/?next=%2Faccount%2F"

    back = visitor.authorise({"sub": member(provider, preferred_username="twice")}, next="https://example.org/")
    assert "begun in another browser" in told(session().get(back))
    landings = [visitor.http.get(back, allow_redirects=False).headers["Location"] for _ in range(2)]
    assert (landings, visitor.name) == (["/", "/"], "twice")


def test_a_deleted_account_is_forgotten_and_a_suspended_one_stays_out(site, provider):
    subject, visitor = member(provider, preferred_username="leaver"), Visitor(site)
    visitor.come_as(subject)
    headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    wish = {"username": "leaver", "keep_work": False}
    assert visitor.http.post(f"{site.url}/api/v1/me/deletion", json=wish, headers=headers).ok
    visitor.come_as(subject)
    assert visitor.name == "leaver"

    [admin] = site.add_users("moderator", role="admin")
    assert admin.put("people/leaver/suspension").ok
    again = Visitor(site)
    again.come_as(subject)
    assert again.name is None


def test_the_headless_api_has_no_second_way(site):
    assert session().post(f"{site.url}/_allauth/app/v1/auth/provider/token", json={}).status_code == 404


@pytest.mark.slow
def test_the_rules_of_sign_up_hold_unless_the_lab_admits_all(tmp_path, provider):
    site = site_of(tmp_path, provider, MOB_SIGN_UP="invitation")
    with site:
        code = site.python(
            "from accounts.models import *; print(Invitation.objects.create(expires_at='2999-01-01').code)"
        )
        guest, uninvited = Visitor(site), member(provider, email_verified=None, preferred_username="late")
        assert "by invitation" in told(guest.come_as(member(provider)))
        assert code.strip() in guest.http.get(f"{site.url}/accounts/signup/?invitation={code.strip()}").text
        guest.come_as(member(provider, preferred_username="guest"), invitation=code)
        assert guest.name == "guest"
        assert "by invitation" in told(Visitor(site).come_as(member(provider), invitation=code))
    site.environment |= {"MOB_SIGN_UP": "domains", "MOB_SIGN_UP_DOMAINS": "example.org", "MOB_OIDC_TRUST_EMAIL": "1"}
    with site:
        assert "only addresses at: example.org" in told(Visitor(site).come_as(uninvited))
    site.environment["MOB_OIDC_ADMIT_ALL"] = "1"
    with site:
        late = Visitor(site)
        late.come_as(uninvited)
        assert late.name == "late"


@pytest.mark.slow
def test_another_provider_opens_no_account_of_the_first_and_its_faults_are_told(tmp_path, provider):
    subject = member(provider, preferred_username="earlier")
    with site_of(tmp_path, provider) as site:
        Visitor(site).come_as(subject)
    with run_server_in_thread(require_client_registration=True) as second:
        address = f"http://localhost:{second.server_port}"
        session().put(f"{address}/users/{subject}", json={"email": "later@example.org", "email_verified": True})
        register(site, address)
        with site:
            visitor = Visitor(site)
            assert not told(visitor.come_as(subject))
            assert visitor.name == "later"
        site.environment["MOB_OIDC_CLIENT_SECRET"] = "mistyped"
        with site:
            assert "did not answer as it should" in told(Visitor(site).come_as(subject))
            assert "invalid_client" in site.output()
            visitor = Visitor(site)
            back = visitor.authorise({"sub": subject})
            second.shutdown()
            second.server_close()
            assert "did not answer as it should" in told(visitor.http.get(back))
            assert "did not answer as it should" in told(visitor.post(START))
            assert "Traceback" not in site.output()


@pytest.mark.parametrize("ending", ["", "/", "/.well-known/openid-configuration"])
def test_the_issuer_may_be_pasted_in_any_of_its_forms(monkeypatch, ending):
    for name, value in {**CLIENT, "MOB_OIDC_ISSUER": f"https://login.example.edu/Lab{ending}"}.items():
        monkeypatch.setenv(name, value)
    assert lab_login_settings.issuer() == "https://login.example.edu/Lab"


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        (CLIENT, "no effect without MOB_OIDC_ISSUER"),
        ({"MOB_OIDC_ISSUER": "https://example.edu", "MOB_OIDC_CLIENT_ID": "mob"}, "needs MOB_OIDC_CLIENT_SECRET"),
        ({**CLIENT, "MOB_OIDC_ISSUER": "login.example.edu"}, "not an address"),
        ({**CLIENT, "MOB_OIDC_ISSUER": "http://login.example.edu"}, "not encrypted"),
    ],
)
def test_settings_that_cannot_work_are_refused(monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=cause):
        lab_login_settings.issuer()
