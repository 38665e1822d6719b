"""A collection with one of everything. All its texts hold MARK, so that a leak of any of them shows."""

import io
from dataclasses import dataclass, replace

from accounts.invitations import invite
from accounts.tokens import issue_token
from accounts.users import add_user, imported_contributor
from campaigns.examples import add_example
from extraction.site_templates.models import SiteTemplate
from pageseg.crawler.plan import Plan
from pageseg.files import warc
from pageseg.files.archive import Archive
from repository import files
from repository.capturing.capture_order import Order
from repository.collections import get_or_add_category
from repository.crawls.crawl_lifecycle import start_crawl, stop_crawl
from repository.labels import ensure_label
from repository.models import Collection, Page
from repository.named_collections import get_or_add_collection
from tests.support.campaigns import join, start
from tests.support.data import ROOT
from tests.support.evaluation import released, result, scored
from tests.support.generated_sites import laid_out, prose, site_page
from tests.support.site import BLOCKS, api_as, make_capture, png, segment, settle
from watches.watch_lifecycle import pause_watch, watch_page
from watches.watchers import watcher_of
from webhooks.manual_deliveries import send_test
from webhooks.webhook_write import add_webhook, change_webhook

MARK = "zqmark"
WORD = "findable"


@dataclass(frozen=True)
class FullSite:
    collection: Collection
    people: dict
    """A member of each role, by its name."""
    values: dict
    """What fills each parameter of a route."""
    of_the_collection: set
    """The keys of `values` that name the collection or something in it."""
    ids: set


def build(public=False, drawn=BLOCKS):
    collection = get_or_add_collection("held", public=public)[0]
    collection.name = collection.description = f"{MARK} collection"
    collection.save()
    people = {role: add_user(role, role) for role in ("contributor", "evaluator", "admin")}
    collection.members.add(*people.values())
    owner = people["evaluator"]
    label, category = ensure_label(collection, f"{MARK}-label")[0], get_or_add_category(collection, f"{MARK} kind")
    blocks = (replace(drawn[0], label=label.slug), *drawn[1:])
    captures = [_capture(collection, number) for number in range(3)]
    for capture in captures:
        segment(capture, imported_contributor(f"{MARK} set", f"{MARK} worker"), blocks)
        segment(capture, people["contributor"], blocks)
        segmentation = segment(capture, owner, blocks)
    Page.objects.update(category=category)
    campaign = start(collection, owner, weighted_truth=False, name=f"{MARK} campaign", guidelines=f"{MARK} rules")
    join(campaign, owner)
    example = add_example(campaign, io.BytesIO(png(10, 10)), f"{MARK} example", is_mistake=False)
    settle()

    results = [result(capture.pk, BLOCKS, (1000, 2000)) for capture in captures]
    runs = [scored(owner, collection, results, f"{MARK} {name}")["id"] for name in ("one", "two")]
    released(owner, collection, f"{MARK}-1")
    export = api_as(owner).post("/api/v1/collections/held/exports", {"format": "csv"}).json()["id"]
    learning = {"name": f"{MARK} wrapper", "samples": 3}
    wrapper = api_as(owner).post("/api/v1/collections/held/wrappers", learning).json()["id"]
    acquiring = {"name": f"{MARK} books", "ontology": (ROOT / "examples/ontologies/book.yaml").read_text()}
    acquisition = api_as(owner).post("/api/v1/collections/held/acquisitions", acquiring).json()["id"]
    settle()

    facts = {"version": MARK, "pages": 3, "granularities": [8], "labels": [label.slug], "owner": owner}
    model = collection.trained_models.create(file=files.store(MARK.encode(), ".npz"), **facts)

    webhook = add_webhook(owner, f"https://hooks.test/{MARK}", ["best.changed"], collection.slug)
    delivery = send_test(webhook)
    # So that a server that is given this site sends nothing.
    change_webhook(webhook, {"paused": True})

    crawl = stop_crawl(owner, start_crawl(Order(owner, collection), Plan((f"https://{MARK}.test/",))))

    inside = {
        "crawl_id": crawl.pk,
        "watch_id": _watch(owner, capture).pk,
        "wrapper_id": wrapper,
        "acquisition_id": acquisition,
        "model_id": model.pk,
        "slug": collection.slug,
        "labels/slug": label.slug,
        "capture_id": capture.pk,
        "page_id": capture.page_id,
        "segmentation_id": segmentation.pk,
        "job_id": export,
        "import_id": collection.imports.create(data_set="held", file_name=MARK, stage="done", counts={}).pk,
        "run_id": runs[0],
        "other_id": runs[1],
        "campaign_id": campaign.pk,
        "example_id": example.pk,
        "member_id": campaign.members.get().pk,
        "templates/template_id": SiteTemplate.objects.get().pk,
    }
    elsewhere = start(get_or_add_collection("elsewhere", public=True)[0], owner, paid_pages=3)
    others = {
        "username": "contributor",
        "invitation_id": invite(people["admin"], code=MARK, note=MARK, places=1, days=1).pk,
        "webhook_id": webhook.pk,
        "delivery_id": delivery.pk,
        "token_id": issue_token(owner, "spare")[0].pk,
        "category": category.slug,
        "releases/name": f"{MARK}-1",
        "format_name": "json",
        **dict.fromkeys(("wrappers/format_name", "acquisitions/format_name"), "jsonl"),
        **dict.fromkeys(("runs/format_name", "algorithms/format_name"), "csv"),
        "table": "pages",
        # Whoever has a feed's secret may read it, so this one is of somebody who watches nothing.
        "secret": watcher_of(people["admin"]).feed_secret,
        # Whoever has an invitation may know of its campaign, so this one leads elsewhere.
        "invitation": elsewhere.invitation,
        "paid_link": elsewhere.paid_link,
    }
    ids = {str(pk) for capture in captures for pk in (capture.pk, capture.page_id)}
    return FullSite(collection, people, inside | others, set(inside), ids)


def _watch(owner, capture):
    """Paused, so that nothing is fetched."""
    watch = pause_watch(watch_page(owner, capture)[0])
    told = {"reason": MARK, "importance": 0.5}
    watch.pages.get().checks.create(outcome="kept", baseline=capture, capture=capture, **told)
    change = {"kind": "updated", "label": None, "importance": 0.5, "before": MARK, "after": MARK}
    quotes = {"old": capture, "new": capture, "changes": [change], "change_count": 1}
    watch.notices.create(kind="changed", page=capture.page, **quotes, **told)
    return watch


def _capture(collection, number):
    url, html = (
        f"https://{MARK}.test/{number}",
        site_page(MARK, number, f"<p>{prose(WORD + str(number))} {WORD} {MARK}.</p>"),
    )
    drawn = laid_out(
        f"{MARK} title {number}", [prose(number), f"{prose(WORD + str(number))} {WORD} {MARK}."], png(1000, 2000), MARK
    )
    return make_capture(collection, replace(drawn, html=html, warc=warc.write(Archive(url, (), html))), url)
