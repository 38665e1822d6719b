import pytest

from jobs.models import Job, State
from tests.support.site import api_as, make_capture, pages_as, settle

GONE, KEPT = "https://example.org/gone", "https://example.org/kept"


@pytest.mark.parametrize(("state", "left"), [(State.DONE, []), (State.FAILED, [[KEPT]])])
@pytest.mark.parametrize("is_moved", [False, True])
def test_no_list_keeps_the_address_of_a_page_that_left(admin, collection, state, left, is_moved):
    gone, _ = (make_capture(collection, url=url) for url in (GONE, KEPT))
    pages_as(admin).post("/manage/captures/", {"addresses": f"{GONE}\n{KEPT}\n{GONE}", "place": "news"})
    settle()
    lists = Job.objects.filter(kind="capturing.list")
    assert lists.update(state=state, result={}) == 1

    address = f"/api/v1/pages/{gone.page_id}"
    answer = api_as(admin).patch(address, {"collection": "~me"}) if is_moved else api_as(admin).delete(address)
    assert answer.status_code in (200, 204)

    assert [job.arguments["addresses"] for job in lists] == left
    assert GONE not in str(list(lists.values()))
