import pytest

from repository.models import Capture, Origin, Page
from tests.segmentations.extension.conftest import send
from tests.support.adding import order, upload
from tests.support.files import stored_files
from tests.support.fluid_layouts import fluid_layout
from tests.support.site import api_as, pages_as, settle, supplied_capture

__all__ = ["send"]

pytestmark = pytest.mark.usefixtures("stand_in", "collection")


@pytest.fixture(autouse=True)
def _small_quota(settings):
    settings.MOB_QUOTA_BYTES = 3072


def storage(user):
    return api_as(user).get("/api/v1/me").json()["storage"]


def test_a_file_too_many_is_refused_before_it_is_stored_until_room_is_freed(owner, teammate):
    first, before = upload(owner, b"a" * 2048).json(), stored_files()
    (error,) = upload(owner, b"b" * 2048).json()["errors"]
    assert error["code"] == "quota_exceeded"
    assert "needs 2.0\xa0KB, and your pages take 2.0\xa0KB of your 3.0\xa0KB. Delete some" in error["message"]
    assert (stored_files(), Page.objects.count(), storage(owner)) == (before, 1, {"used": 2048, "quota": 3072})
    assert upload(owner, b"a" * 2048).json()["id"] == first["id"]
    assert upload(teammate, b"c" * 2048).status_code == 202
    assert "take 2.0\xa0KB of your 3.0\xa0KB" in pages_as(owner).get("/account/").text
    assert [str(page.pk) for page in pages_as(owner).get("/pages/?supplier=me").context["slice"].items] == [
        first["page"]
    ]
    api_as(owner).delete(f"/api/v1/pages/{first['page']}")
    assert (storage(owner)["used"], upload(owner, b"b" * 2048).status_code) == (0, 202)


def test_what_the_server_captures_counts_once_it_is_made(owner, settings):
    for number in range(4):
        order(owner, f"https://site.example/{number}")
    settle()
    last = Capture.objects.order_by("pk").last()
    assert (storage(owner)["used"], last.status, "Delete some" in last.reason) == (3000, "failed", True)
    settings.MOB_QUOTA_BYTES = 3000
    assert order(owner).json()["errors"][0]["code"] == "quota_exceeded"


def test_the_extension_obeys_it_but_blocks_need_no_room(owner, admin, send):
    before = stored_files()
    assert send(owner, fluid_layout(1280)).json()["errors"][0]["code"] == "quota_exceeded"
    assert (Page.objects.count(), stored_files()) == (0, before)
    assert [send(each, fluid_layout(1280)).status_code for each in (admin, owner)] == [201, 201]
    assert (storage(admin)["used"] > 3072, storage(admin)["quota"], storage(owner)["used"]) == (True, None, 0)


def test_captures_from_before_there_were_quotas_count_and_imports_do_not(owner, collection):
    supplied_capture(owner, collection, html="a" * 2500)
    supplied_capture(owner, collection, html="b" * 500, origin=Origin.IMPORT)
    Capture.objects.update(stored_bytes=None)
    assert storage(owner)["used"] == 2500
    assert [upload(owner, b"c" * size).status_code for size in (600, 500)] == [400, 202]
    assert storage(owner)["used"] == 3000
