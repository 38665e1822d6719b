import json

import pytest

from tests.support.server import Server

pytestmark = pytest.mark.slow

UPGRADE = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from extraction.search.models import SearchEntry
from extraction.site_templates.models import PageContent, SiteTemplate
from tests.support.generated_sites import laid_out, story
from tests.support.site import make_capture, settle

def derived():
    contents = PageContent.objects.order_by("pk").values_list("areas", "page_type", "is_stripped")
    entries = SearchEntry.objects.order_by("page").values_list("passages")
    return [list(contents), list(entries), [(str(row.pk), row.learned) for row in SiteTemplate.objects.all()]]

for number in range(3):
    make_capture(snapshot=laid_out(story("daily", number)[0], story("daily", number)[1:]))
settle()
fresh = derived()
old = MigrationExecutor(connection).migrate([("site_templates", "0002_unread_captures")]).apps
old.get_model("site_templates", "PageContent").objects.update(chunks=[0, 999], areas=[[0, 0, 9, 9]])
SiteTemplate.objects.update(learned={**fresh[2][0][1], "frequent": [], "bodies": [1]})
for entry in list(SearchEntry.objects.all()):
    SearchEntry.objects.filter(pk=entry.pk).update(key=entry.pk // 2, passages=[["stale", 0, 0, "", None, True]])
call_command("migrate", verbosity=0)
meanwhile = derived()
settle()
print(json.dumps([fresh, meanwhile, derived()]))
"""


def test_contents_templates_and_search_entries_are_computed_again(tmp_path):
    fresh, meanwhile, upgraded = json.loads(Server(tmp_path).python(UPGRADE))
    assert [len(each) for each in fresh] == [3, 3, 1]
    assert meanwhile[0] == [[[], "", False]] * 3
    assert upgraded == fresh
