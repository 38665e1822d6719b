import json

import pytest

from tests.support.server import Server

pytestmark = pytest.mark.slow

MIGRATE_OLD_CAPTURES = """
import json
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

old = MigrationExecutor(connection).migrate([("repository", "0003_word_index")]).apps
Collection, Page, Capture = (old.get_model("repository", name) for name in ("Collection", "Page", "Capture"))
for usual, widths in ((1366, (1366, 1280, 850, 599, 0)), (390, (390, 900, 0)), (1300, (600, 390))):
    collection = Collection.objects.create(slug=f"at-{usual}", capture_width=usual)
    page = Page.objects.create(collection=collection, key="a")
    for width in widths:
        capture = Capture.objects.create(page=page, width=width, status="ready" if width else "pending")
        page.cover = capture if width else page.cover
    page.save()
new = MigrationExecutor(connection).migrate([("repository", "0004_capture_view")]).apps
pages = new.get_model("repository", "Page").objects.order_by("pk")
print(json.dumps([[page.cover.width, *(each.device for each in page.captures.order_by("pk"))] for page in pages]))
"""


def test_stored_captures_get_the_view_of_their_width_and_no_longer_hide_the_main_one(tmp_path):
    site = Server(tmp_path)
    site.mob("manage", "migrate")
    assert json.loads(site.python(MIGRATE_OLD_CAPTURES)) == [
        [1280, "desktop", "desktop", "tablet", "phone", "desktop"],
        [390, "phone", "desktop", "phone"],
        [600, "tablet", "phone"],
    ]
