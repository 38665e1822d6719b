from segmentations.models import Standing
from tests.support.site import BLOCKS, api_as, pages_as, segment, settle


def state(capture):
    capture.page.collection.refresh_from_db()
    return (
        api_as().get(f"/api/v1/captures/{capture.pk}/best").json().get("contributors"),
        capture.page.collection.page_count,
        sorted(Standing.objects.values_list("points", flat=True)),
    )


def test_a_page_goes_with_its_points_and_comes_back_with_them(capture, owner, teammate, admin):
    for person in (owner, teammate):
        segment(capture, person)
    settle()
    before = state(capture)
    assert before == (2, 1, [8, 8])

    for _ in range(2):
        listed = pages_as(admin).post(f"/manage/pages/{capture.page_id}/take-down/", follow=True)
    settle()
    assert capture.page.url in listed.content.decode()
    assert state(capture) == (None, 0, [0, 0])

    assert api_as(admin).delete(f"/api/v1/pages/{capture.page_id}/takedown").status_code == 204
    settle()
    assert state(capture) == before


def test_a_page_that_is_down_cannot_be_uploaded_to_again(capture, owner, admin):
    api_as(admin).put(f"/api/v1/pages/{capture.page_id}/takedown")
    page = {"url": capture.page.url, "width": 1000, "height": 2000, "collection": "news"}
    blocks = [block.to_json() for block in BLOCKS]
    answer = api_as(owner).post("/api/v1/segmentations", {"page": page, "granularity": 0, "blocks": blocks})
    assert answer.status_code == 400
    assert "taken this page down" in answer.json()["errors"][0]["message"]
