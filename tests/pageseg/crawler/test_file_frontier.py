from dataclasses import replace

from pageseg.crawler import file_frontier
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.leads import Kind, Lead, State
from pageseg.database import Database


def test_leads_come_by_rank_then_tries_then_first_sight():
    frontier, early = FileFrontier(Database()), Lead("early", "u", depth=5)
    frontier.save([Lead("tried", "u", tries=1), early, Lead("late", "u"), Lead("deep", "u", depth=1)], {})
    frontier.save([Lead("file", "u", Kind.FILE), replace(early, depth=0)], {})
    order = []
    while lead := frontier.first_waiting():
        order.append(lead.key)
        frontier.save([replace(lead, state=State.PAGE)], {})
    assert order == ["file", "early", "late", "tried", "deep"]
    assert (frontier.counts(), frontier.waiting()) == ({State.PAGE: 5}, 0)


def test_more_leads_are_known_than_it_remembers(monkeypatch):
    monkeypatch.setattr(file_frontier, "_MOST_REMEMBERED", 7)
    frontier, keys = FileFrontier(Database()), [str(number) for number in range(1_200)]
    frontier.save([Lead(key, "u", depth=int(key)) for key in keys], {})
    frontier.save([Lead("1199", "u", state=State.TRAP, depth=1199)], {})
    known = frontier.known([*keys, "other"])
    assert {key: each.depth for key, each in known.items()} == {key: int(key) for key in keys}
    assert known["1199"].state == State.TRAP
    frontier.clear()
    assert not frontier.known(keys)
