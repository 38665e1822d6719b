"""Reading a site whose disk has no room left."""

import json

import pytest

from tests.support.server import Api, Server, wait_until
from tests.support.services import filled, small_disk

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

_FILL = """
import json
from django.conf import settings
from accounts.tokens import issue_token
from tests.support import full_site
from tests.support.routes import UNGUARDED, all_routes
from tests.support.site import pages_as
settings.ALLOWED_HOSTS.append("testserver")
site = full_site.build(public=True)
admin = site.people["admin"]
routes = [route for route in all_routes() if not route.pattern.startswith(UNGUARDED) and "get" in route.actions]
print(json.dumps({
    "token": issue_token(admin, "unused today")[1],
    "session": pages_as(admin).cookies["sessionid"].value,
    "addresses": [route.address(site.values) + "?q=title" for route in routes] + ["/accounts/login/"],
}))
"""


@pytest.mark.parametrize("on_small_disk", ["data", "data/files"])
def test_every_page_answers_as_it_does_with_room(tmp_path, on_small_disk):
    server = Server(tmp_path)
    with small_disk(tmp_path / on_small_disk, 64) as disk:
        server.mob("user", "add", "first")
        site = json.loads(server.python(_FILL))
        with server:
            reader = Api(server, site["token"])
            reader.cookies["sessionid"] = site["session"]

            def statuses():
                return {
                    (address, client is reader): client.get(server.url + address, allow_redirects=False).status_code
                    for address in site["addresses"]
                    for client in (reader, Api(server))
                }

            # A server makes its search index in its first seconds. Without one, a search needs room.
            Api(server).get("search?q=title").raise_for_status()
            # Until then, SQLite has room left in its log.
            wait_until(lambda: not (tmp_path / "data/mob.sqlite3-wal").stat().st_size, what="an empty log")
            with filled(disk):
                when_full = statuses()
            with_room = statuses()
    changed = [f"{status} {key}" for key, status in when_full.items() if status != with_room[key]]
    assert not changed, "\n".join(changed)
