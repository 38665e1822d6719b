from dataclasses import replace

from pageseg.crawler.frontier import Known
from pageseg.crawler.leads import Kind, Lead, State
from repository.crawls.stored_frontier import StoredFrontier
from repository.models import Crawl


def frontier_of(owner, collection):
    return StoredFrontier(Crawl.objects.create(owner=owner, collection=collection, starts=[], max_pages=1))


def test_leads_come_by_rank_then_tries_then_age(owner, collection):
    frontier = frontier_of(owner, collection)
    deep, tried, old, new = Lead("d", "d", depth=2), Lead("t", "t", tries=1), Lead("z", "z"), Lead("a", "a")
    whole = Lead("w", "w", Kind.LISTING, home="site.test", steps=3, hollow_steps=2, not_before=1.5, detail="Why")
    frontier.save([deep, whole, tried, old, new], {})
    frontier.save([old], {})
    for expected in (old, new, tried, whole, deep):
        assert frontier.first_waiting() == expected
        frontier.save([replace(expected, state=State.PAGE)], {})
    assert (frontier.first_waiting(), frontier.counts()) == (None, {State.PAGE: 5})


def test_it_holds_many_and_keeps_crawls_apart(owner, collection):
    frontier, other = frontier_of(owner, collection), frontier_of(owner, collection)
    keys = [str(number) for number in range(1_100)]
    frontier.save([Lead(key, "a\0\ud800", depth=3) for key in keys], {"name": "old"})
    frontier.save([], {"name": "new"})
    assert (frontier.known([*keys, "x"]), frontier.note("name")) == (
        dict.fromkeys(keys, Known(State.WAITING, 3)),
        "new",
    )
    assert (other.known(keys), other.note("name"), other.first_waiting()) == ({}, None, None)
