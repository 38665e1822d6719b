import re

from accounts.models import AuditEntry, Token
from tests.support.site import api_as, pages_as


def me(secret):
    return api_as().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_stored_hashed_and_revoked(owner, outsider):
    secret = re.search(r"mob_[\w-]+", pages_as(owner).post("/account/", {"name": "notebook"}).text)[0]
    token = Token.objects.get()
    assert secret not in pages_as(owner).get("/account/").text + str(Token.objects.values().get())
    assert me(secret).json()["username"] == "owner"
    assert "no such token" in pages_as(outsider).post(f"/account/tokens/{token.pk}/revoke/", follow=True).text
    assert owner.tokens.filter(pk=token.pk).exists()
    pages_as(owner).post(f"/account/tokens/{token.pk}/revoke/")
    assert me(secret).status_code == 401


def test_tokens_are_made_and_revoked_through_the_api(owner):
    made = api_as(owner).post("/api/v1/me/tokens", {"name": "script"}).json()
    assert me(made["token"]).status_code == 200
    assert api_as(owner).delete(f"/api/v1/me/tokens/{made['id']}").status_code == 204
    assert me(made["token"]).status_code == 401


def test_only_an_admin_gives_roles(admin, owner):
    assert pages_as(owner).post("/manage/people/owner/role/", {"role": "admin"}).status_code == 403
    pages_as(admin).post("/manage/people/owner/role/", {"role": "evaluator"})
    assert api_as(owner).get("/api/v1/me").json()["role"] == "evaluator"


def test_the_last_admin_stays_one(admin):
    assert "only admin" in pages_as(admin).post("/manage/people/admin/role/", {"role": "contributor"}).text
    assert api_as(admin).get("/api/v1/me").json()["role"] == "admin"


def test_a_stale_list_does_not_undo_another_admin_s_role_change(admin, owner):
    client = pages_as(admin)
    client.post("/manage/people/owner/role/", {"role": "evaluator", "seen": "contributor"})
    stale = client.post("/manage/people/owner/role/", {"role": "contributor", "seen": "contributor"})
    owner.refresh_from_db()
    assert (stale.status_code, "Meanwhile" in stale.text, owner.role) == (400, True, "evaluator")


def test_an_action_that_changes_nothing_says_so_and_logs_nothing(admin, owner):
    client = pages_as(admin)
    said = {
        "/manage/people/owner/role/": "has the role “Contributor” already",
        "/manage/people/owner/reinstate/": "is not suspended",
        "/manage/people/owner/activate/": "activated already",
        "/account/tokens/999/revoke/": "no such token",
    }
    for address, words in said.items():
        assert words in client.post(address, {"role": "contributor"}, follow=True).text
    assert not AuditEntry.objects.exists()
