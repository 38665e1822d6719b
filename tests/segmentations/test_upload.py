import json
import uuid

import pytest

from repository.models import Capture, Label, Page
from segmentations.models import Segmentation
from tests.support.site import BLOCKS, HEADER, api_as, make_capture

URL = "/api/v1/segmentations"
PAGE = {"url": "https://example.org/story", "title": "Café", "width": 1000, "height": 2000}


def body(**changes):
    target = {} if "capture" in changes else {"page": PAGE}
    return {**target, "granularity": 0, "blocks": [block.to_json() for block in BLOCKS], **changes}


def with_block(**changes):
    return body(blocks=[HEADER.to_json(), {"x": 0, "y": 200, "width": 1000, "height": 1000, **changes}])


def post(user, data, **headers):
    return api_as(user).post(URL, json.dumps(data), content_type="application/json", headers=headers)


def test_an_upload_makes_its_page_and_reads_back(owner):
    answer = post(owner, body())
    assert answer.status_code == 201
    assert answer.json()["warnings"] == []
    stored = api_as().get(f"{URL}/{answer.json()['id']}").json()
    assert (stored["author"], stored["blocks"]) == ("owner", body()["blocks"])
    (page,) = api_as().get("/api/v1/pages").json()["results"]
    assert (page["title"], page["collection"], page["captures"]) == ("Café", "default", [answer.json()["capture"]])


def test_a_visitor_and_a_bad_token_are_refused(db):
    assert post(None, body()).status_code == 401
    answer = post(None, body(), Authorization="Bearer nonsense")
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (401, "authentication_failed")


def test_a_size_within_30_px_joins_the_capture_and_another_is_a_new_version(owner, teammate, outsider):
    first = post(owner, body()).json()["capture"]
    taller = {**PAGE, "url": "HTTPS://EXAMPLE.org/story#top", "height": 2030}
    joined = post(teammate, body(page=taller, blocks=[{"x": 0, "y": 1800, "width": 1000, "height": 230}])).json()
    assert (joined["capture"], joined["warnings"][-1]["code"]) == (first, "clipped")
    assert Segmentation.objects.get(pk=joined["id"]).blocks[0]["height"] == 200
    assert post(outsider, body(page={**PAGE, "height": 2031})).json()["capture"] != first
    assert Page.objects.count() == 1


def test_a_second_upload_supersedes_the_first_and_both_stay(owner):
    first, second = post(owner, body()).json(), post(owner, with_block()).json()
    listed = api_as().get(f"/api/v1/captures/{first['capture']}/segmentations").json()["results"]
    assert [(each["id"], each["revision"]) for each in listed] == [(second["id"], 2)]
    assert api_as().get(f"{URL}/{first['id']}").json()["current"] is False


def test_a_retry_with_the_same_key_stores_nothing_more(owner, teammate):
    key = {"Idempotency-Key": "one"}
    first, retry = post(owner, body(seconds=5), **key), post(owner, body(seconds=9), **key)
    assert (retry.status_code, retry.json()) == (201, first.json())
    assert post(owner, with_block(), **key).status_code == 409
    assert post(teammate, body(), **key).json()["id"] != first.json()["id"]
    assert Segmentation.objects.count() == 2


def test_warnings_are_returned_and_stored(owner):
    answer = post(owner, body(granularity=9, blocks=[{"x": 0, "y": 0, "width": 10, "height": 10}])).json()
    assert {warning["code"] for warning in answer["warnings"]} == {"no_label", "granularity_mismatch", "low_coverage"}
    assert api_as().get(f"{URL}/{answer['id']}").json()["warnings"] == answer["warnings"]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (body(blocks=[]), {"field": "blocks"}),
        (body(blocks={}), {"field": "blocks"}),
        (body(blocks=[HEADER.to_json()] * 5001), {"code": "too_many_blocks"}),
        (body(blocks=[[1, 2, 3, 4]]), {"block": 0}),
        (body(granularity=10), {"code": "too_many_blocks"}),
        (body(granularity=11), {"field": "granularity"}),
        (body(granularity=True), {"field": "granularity"}),
        (body(granularity=2.5), {"field": "granularity"}),
        (with_block(x="0"), {"block": 1, "field": "x"}),
        (with_block(y=float("nan")), {"block": 1, "field": "y"}),
        (with_block(width=float("inf")), {"block": 1, "field": "width"}),
        (with_block(height=10**400), {"block": 1, "field": "height"}),
        (with_block(height=-5), {"block": 1, "code": "zero_area"}),
        (with_block(x=-1), {"block": 1, "code": "off_page"}),
        (with_block(y=198), {"block": 1, "code": "overlap"}),
        (with_block(label="banner"), {"block": 1, "code": "unknown_label"}),
        (with_block(label="a\0"), {"block": 1, "field": "label"}),
        (with_block(label=["nav"]), {"block": 1, "field": "label"}),
        (with_block(polygons=[[["x"]]]), {"block": 1, "field": "polygons"}),
        (body(page={**PAGE, "url": "javascript:alert(1)"}), {"field": "page.url"}),
        (body(page={**PAGE, "title": "a\0b"}), {"field": "page.title"}),
        (body(page={**PAGE, "title": "\ud800"}), {"field": "page.title"}),
        (body(page={**PAGE, "width": -1}), {"field": "page.width"}),
        (body(page={**PAGE, "height": 100_001}), {"field": "page.height"}),
        (body(page={**PAGE, "collection": "nowhere"}), {"field": "page.collection"}),
        (body(page={**PAGE, "category": "nothing"}), {"field": "page.category"}),
        (body(page="https://example.org/"), {"field": "page"}),
        (body(capture=str(uuid.UUID(int=1))), {"field": "capture"}),
        (body(capture=7), {"field": "capture"}),
        ({"granularity": 0, "blocks": [HEADER.to_json()]}, {"field": "capture"}),
        ([], {"code": "invalid"}),
    ],
)
def test_bad_input_is_named_and_stores_nothing(owner, data, named):
    answer = post(owner, data)
    assert answer.status_code == 400
    assert named.items() <= answer.json()["errors"][0].items()
    assert [model.objects.count() for model in (Page, Capture, Segmentation)] == [0, 0, 0]


@pytest.mark.parametrize("raw", [b'{"granularity": ', b"\xff\xfe\xfa", b"[" * 100_000], ids=["cut", "bytes", "deep"])
def test_malformed_json_is_refused(owner, raw):
    answer = api_as(owner).post(URL, raw, content_type="application/json")
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, "parse_error")


def test_an_oversize_body_is_refused_unread(owner):
    answer = api_as(owner).post(URL, b"{}", content_type="application/json", CONTENT_LENGTH=str(101 * 2**20))
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (413, "too_large")


def test_an_overlap_of_one_pixel_and_a_label_in_capitals_are_accepted(owner):
    stored = Segmentation.objects.get(pk=post(owner, with_block(y=199, label=" Nav ")).json()["id"])
    assert stored.blocks[1]["label"] == "nav"


def test_a_retired_label_is_refused_by_its_block(owner):
    Label.objects.filter(slug="aside").update(retired=True)
    assert [error["block"] for error in post(owner, body()).json()["errors"]] == [2]


def test_strict_granularity_refuses_small_blocks(owner, collection):
    collection.strict_granularity = True
    collection.save()
    answer = post(
        owner,
        body(capture=str(make_capture(collection).pk), granularity=9, blocks=[{**HEADER.to_json(), "height": 20}]),
    )
    assert answer.json()["errors"][0]["code"] == "too_small"


def test_only_evaluators_send_algorithms_which_may_overlap(owner, evaluator):
    data = {**with_block(y=0), "algorithm": {"name": "splitter", "version": "2"}}
    assert post(owner, data).status_code == 403
    stored = api_as().get(f"{URL}/{post(evaluator, data).json()['id']}").json()
    assert (stored["kind"], stored["name"], stored["version"]) == ("algorithm", "splitter", "2")
    assert post(evaluator, {**data, "algorithm": "splitter"}).json()["revision"] == 1


def test_only_members_upload_to_a_private_collection(owner, outsider, private_collection):
    data = body(page={**PAGE, "collection": "secret"})
    assert post(outsider, data).status_code == 400
    capture = post(owner, data).json()["capture"]
    assert post(outsider, body(capture=capture)).status_code == 400


def test_writes_past_the_rate_limit_are_told_when_to_retry(owner, settings):
    settings.MOB_UPLOADS_PER_MINUTE = 1
    # Three, since the minute may turn between two.
    answers = [post(owner, body()) for _ in range(3)]
    assert any(answer.status_code == 429 and "Retry-After" in answer for answer in answers)


def test_a_revision_takes_few_queries(owner, django_assert_max_num_queries):
    """Writing them is most of an upload's time."""
    client = api_as(owner)
    client.post(URL, body(), format="json")
    with django_assert_max_num_queries(16):
        assert client.post(URL, body(), format="json").status_code == 201
