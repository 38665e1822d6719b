from django.contrib.auth.models import AnonymousUser

from campaigns.models import Campaign
from evaluation.leaderboard import Board, rank
from extraction.site_templates.models import SiteTemplate
from mob.demo.demo_load import load_demo
from mob.demo.generated_work import demo_records
from pageseg.rules import Rules, check
from repository.models import Capture, Collection
from segmentations.models import Best, EdgeImages, Segmentation
from segmentations.visibility import is_blind
from tests.support.site import pages_as, settle


def test_the_demo_is_whole_says_that_it_is_generated_and_loads_once(evaluator, django_assert_num_queries):
    load_demo()
    collection = Collection.objects.get(slug="demo")
    assert ("generated" in collection.description, collection.page_count, Capture.objects.count()) == (True, 5, 6)
    assert all(each.screenshot and each.layout and each.html and each.warc for each in Capture.objects.all())
    assert EdgeImages.objects.count() == 6
    assert all(each.title.startswith("generated-") for each in Segmentation.objects.filter(kind="manual"))
    assert [bool(best.blocks) and not best.is_stale for best in Best.objects.all()] == [True] * 12
    with django_assert_num_queries(1):
        load_demo()
    settle()
    assert [0 < standing.run.f1 < 1 for standing in rank(collection.runs.all(), Board())] == [True] * 3
    assert all(split["pages"] for split in collection.releases.get().splits.values())
    assert SiteTemplate.objects.count() == 1
    assert not any(is_blind(AnonymousUser(), page.pk) for page in collection.pages.all())
    dashboard = pages_as(evaluator).get(f"/campaigns/{Campaign.objects.get().pk}/dashboard/")
    reliabilities = {work.user.name: work.learnt.reliability for work in dashboard.context["people"]}
    assert reliabilities["generated-1"] > reliabilities["generated-5"]
    assert "/people/~" not in dashboard.text


def test_the_generated_work_obeys_the_rules_and_disagrees():
    for page in demo_records():
        for work in page.segmentations:
            assert check(work.blocks, Rules(page.snapshot.width, page.snapshot.height, work.granularity)).errors == ()
        assert len({tuple(block.label for block in work.blocks) for work in page.segmentations}) > 2
