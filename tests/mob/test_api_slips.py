"""The first mistakes of somebody with curl."""


def message(answer):
    return answer.status_code, answer.json()["errors"][0]["message"]


def test_a_trailing_slash_is_named(db, client):
    status, said = message(client.get("/api/v1/pages/"))
    assert (status, "ends in a slash" in said) == (404, True)


def test_json_that_is_sent_as_a_form_gets_the_remedy(client, owner):
    client.force_login(owner)
    answer = client.post("/api/v1/segmentations", "{}", content_type="application/x-www-form-urlencoded")
    status, said = message(answer)
    assert (status, "curl --json" in said) == (415, True)
