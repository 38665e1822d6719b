from tests.support.site import BLOCKS, HEADER, api_as, pages_as, segment, settle


def best_and_board(capture):
    best = api_as().get(f"/api/v1/captures/{capture.pk}/best").json()
    board = api_as().get("/api/v1/leaderboard").content.decode()
    return best["pending"], best["contributors"], len(best["blocks"]), "owner" in board


def test_a_suspended_persons_work_stops_counting_until_they_are_reinstated(capture, owner, teammate, admin):
    segment(capture, owner, [HEADER])
    segment(capture, teammate, BLOCKS)
    settle()
    token, browser = api_as(owner), pages_as(owner)
    assert best_and_board(capture) == (False, 2, 1, True)

    assert pages_as(admin).post("/manage/people/owner/suspend/").status_code == 302
    assert best_and_board(capture)[0]
    settle()
    assert best_and_board(capture) == (False, 1, 4, False)
    assert token.get("/api/v1/me").status_code == 401
    assert browser.get("/account/").status_code == 302

    assert api_as(admin).delete("/api/v1/people/owner/suspension").status_code == 204
    settle()
    assert best_and_board(capture) == (False, 2, 1, True)
    assert token.get("/api/v1/me").status_code == 200


def test_an_admin_cannot_suspend_themselves(admin):
    assert "cannot suspend yourself" in api_as(admin).put("/api/v1/people/admin/suspension").content.decode()


def test_the_log_shows_who_did_it_once(owner, admin):
    for _ in range(2):
        api_as(admin).put("/api/v1/people/owner/suspension")
    assert pages_as(admin).get("/manage/log/", {"q": "owner"}).content.decode().count("<strong>Suspended a person") == 1
    assert "<strong>Suspended a person" not in pages_as(admin).get("/manage/log/", {"q": "nobody"}).content.decode()
