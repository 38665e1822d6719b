"""The senders of a real `mob serve`."""

import pytest

from tests.support.server import Server, wait_until
from tests.support.site import BLOCKS


@pytest.mark.slow
def test_an_upload_is_told_through_a_failure_and_a_kill(receiver, tmp_path):
    upload = {
        "page": {"url": "https://example.org/", "width": 1000, "height": 2000},
        "granularity": 8,
        "blocks": [block.to_json() for block in BLOCKS],
    }
    with Server(tmp_path, MOB_ALLOW_PRIVATE_ADDRESSES="1") as server:
        [api] = server.add_users("listener")
        made = api.post("me/webhooks", json={"url": receiver.listen(status=500), "events": ["best.changed"]}).json()
        capture = api.post("segmentations", json=upload).json()["capture"]

        def delivery_with(**values):
            listed = api.get(f"me/webhooks/{made['id']}/deliveries").json()["results"]
            return any(values.items() <= each.items() for each in listed)

        wait_until(lambda: delivery_with(http_status=500), what="the first try")
        server.process.kill()
        server.process.wait()
        receiver.listen()
        server.start()
        wait_until(lambda: delivery_with(result="delivered"), what="the try after the restart")
    assert {message["data"]["capture"] for message in receiver.messages(made["secret"])} == {capture}
    assert len({headers["webhook-id"] for _, headers, _ in receiver.posts}) == 1
    assert "Traceback" not in server.output()
