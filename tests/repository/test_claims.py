"""What a person sends for an address, beside what the page had."""

import json

import pytest

from accounts.suspension import set_suspended
from extraction.runs.selection import selected_captures
from repository.captures import add_capture, capture_of_size, store_snapshot
from repository.models import Origin, Page
from repository.page_deletion import delete_capture
from repository.pages import get_or_add_page
from segmentations.withdrawal import withdraw
from segmentations.worked_versions import captures_to_segment
from tests.support.campaigns import start
from tests.support.generated_sites import laid_out, prose
from tests.support.server import Server
from tests.support.site import api_as, pages_as, png, segment, settle

URL = "https://news.example/front"


@pytest.fixture(autouse=True)
def _index_of_its_own(settings, tmp_path):
    settings.MOB_DATA = tmp_path


@pytest.fixture
def bring(collection):
    def add(title, origin, supplier):
        snapshot = laid_out(title, [prose(title), f"All about the {title} of this town."], png(1000, 2000))
        page = get_or_add_page(collection, url=URL, title=title, adder=supplier)
        return add_capture(page, store_snapshot(snapshot), origin, supplier)

    return add


def face():
    """The cover and the title."""
    page = Page.objects.get()
    return page.cover, page.title


def found(word):
    settle()
    return [each["capture"] for each in api_as().get("/api/v1/search", {"q": word}).json()["results"]]


def suspend(admin, user, suspended=True):
    set_suspended(admin, user, suspended)
    settle()


@pytest.mark.parametrize("claim", [Origin.EXTENSION, Origin.FILE, Origin.SIZE])
@pytest.mark.parametrize("origin", [Origin.SERVER, Origin.IMPORT, Origin.EXTENSION])
@pytest.mark.sweep
def test_a_strangers_claim_displaces_nothing(bring, collection, owner, outsider, evaluator, origin, claim):
    honest = bring("Ferry", origin, owner)
    campaign = start(collection, evaluator)
    forged = bring("Casino", claim, outsider)
    segment(forged, outsider, granularity=5)
    assert (face(), found("ferry"), found("casino")) == ((honest, "Ferry"), [str(honest.pk)], [])
    assert campaign.tasks.get().capture == captures_to_segment([honest.page_id])[honest.page_id] == honest
    assert capture_of_size(honest.page, 1000, 2000) == honest
    assert forged not in selected_captures(collection)
    assert str(forged.pk) not in pages_as().get("/").text
    assert f'href="{forged.get_absolute_url()}"' in pages_as().get(honest.get_absolute_url()).text


def test_ordering_a_capture_gives_no_right_to_replace_it_or_name_it(bring, outsider):
    ordered = bring("", Origin.SERVER, outsider)
    bring("Casino", Origin.EXTENSION, outsider)
    assert face() == (ordered, "")


def test_the_same_sender_the_server_and_an_admin_do_replace_a_claim(bring, owner, outsider, admin):
    bring("First", Origin.EXTENSION, owner)
    bring("Casino", Origin.EXTENSION, outsider)
    newer = bring("Second", Origin.FILE, owner)
    assert face() == (newer, "First")
    true = bring("Ferry", Origin.SERVER, outsider)
    assert face() == (true, "Ferry")
    saved = bring("Saved", Origin.FILE, admin)
    assert face() == (saved, "Ferry")


def test_a_deleted_claim_takes_its_title_along(bring, owner, outsider, admin):
    forged, honest = bring("Casino", Origin.FILE, outsider), bring("Ferry", Origin.FILE, owner)
    delete_capture(admin, forged)
    assert (face(), found("ferry")) == ((honest, "Ferry"), [str(honest.pk)])


def test_a_suspended_persons_claim_gives_way_and_comes_back(bring, collection, owner, outsider, admin, evaluator):
    forged = bring("Casino", Origin.EXTENSION, outsider)
    campaign = start(collection, evaluator)
    honest = bring("Ferry", Origin.EXTENSION, owner)
    suspend(admin, outsider)
    assert (face(), found("casino"), campaign.tasks.get().capture) == ((honest, "Ferry"), [], honest)
    assert api_as().get(f"/api/v1/pages/{honest.page_id}").json()["captures"] == [str(honest.pk)]
    assert [pages_as(each).get(forged.get_absolute_url()).status_code for each in (owner, admin)] == [404, 200]
    suspend(admin, outsider, False)
    assert (face(), found("casino"), campaign.tasks.get().capture) == ((forged, "Casino"), [str(forged.pk)], forged)


def test_a_page_that_is_only_their_claim_goes_out_of_sight(bring, collection, outsider, admin, evaluator):
    forged, campaign = bring("Casino", Origin.EXTENSION, outsider), start(collection, evaluator)
    segment(forged, outsider)
    suspend(admin, outsider)
    assert (api_as().get("/api/v1/pages").json()["results"], campaign.tasks.count()) == ([], 0)
    assert capture_of_size(forged.page, 1000, 2000) is None
    suspend(admin, outsider, False)
    assert ("Casino" in pages_as().get("/").text, campaign.tasks.get().capture) == (True, forged)


@pytest.mark.parametrize("end", ["withdrawn", "suspended"])
def test_honest_work_keeps_it_in_sight_without_its_title_and_text(bring, owner, outsider, admin, end):
    forged = bring("Casino", Origin.EXTENSION, outsider)
    work = segment(forged, owner)
    suspend(admin, outsider)
    assert api_as().get(f"/api/v1/segmentations/{work.pk}").status_code == 200
    assert (face(), found("casino")) == ((forged, ""), [])
    if end == "withdrawn":
        segment(forged, outsider)
        withdraw(work)
        settle()
    else:
        suspend(admin, owner)
    assert pages_as().get(forged.get_absolute_url()).status_code == 404


UPGRADE = """
import json
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from accounts.users import add_user
from jobs.runner import drain
from repository import models

forger = add_user("forger")
old = MigrationExecutor(connection).migrate([("repository", "0004_capture_view")]).apps
Collection, Page, Capture = (old.get_model("repository", name) for name in ("Collection", "Page", "Capture"))
for key, origins, status in (("a", ["server", "extension"], "ready"), ("b", ["server"], "failed")):
    page = Page.objects.create(collection=Collection.objects.get(), key=key, title="Ferry" * (status == "ready"))
    for origin in origins:
        page.cover = Capture.objects.create(page=page, origin=origin, status=status, supplier_id=forger.pk)
    page.save()
call_command("migrate", verbosity=0)
drain("jobs")
print(json.dumps(list(models.Page.objects.order_by("key").values_list("cover__origin", "title", "is_withheld"))))
"""


@pytest.mark.slow
def test_an_upgrade_repairs_forged_covers_and_withholds_failures(tmp_path):
    site = Server(tmp_path)
    site.mob("manage", "migrate")
    assert json.loads(site.python(UPGRADE)) == [["server", "Ferry", False], ["server", "", True]]
