"""Weighted consensus and closing early, in a seeded simulation of 30 people on real pages' human blocks."""

import json
import random
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmarks.reporting import data_folder, report
from benchmarks.simulated_crowd import MISDRAWS, Misdraw, Volunteer, volunteers
from pageseg.consensus.comparison import compare
from pageseg.consensus.majority import majority
from pageseg.consensus.result import VotedBlock
from pageseg.consensus.weighted import Crowd, Poll, learn, take_poll, vote
from pageseg.consensus.weighted.enough_people import Quota, Verdict
from pageseg.geometry import Block

SEEDS = range(3)
CLOSING_SEEDS = (1, 2)
CAMPAIGN_PAGES = 1000
# A site learns every few seconds. Here, each time that the pages have grown by this factor.
GROWTH_BETWEEN_LEARNING = 1.2
QUOTA = Quota(usual=5, most=7)

Truth = Sequence[Block]
Work = dict[str, list[Block]]


@dataclass
class Count:
    matched: int = 0
    errors: int = 0
    wrong_labels: int = 0

    def add(self, results: Iterable[Sequence[VotedBlock]], truths: Sequence[Truth]) -> None:
        for best, truth in zip(results, truths, strict=True):
            comparison = compare([voted.block for voted in best], truth)
            self.matched += len(comparison.matched)
            self.errors += comparison.errors
            self.wrong_labels += len(comparison.relabelled)

    @property
    def f1(self) -> float:
        return 2 * self.matched / (2 * self.matched + self.errors)


def fine_blocks() -> list[Truth]:
    """Each page's finest human blocks. Of two that overlap the smaller stays, as an upload may have no overlap."""
    pages = []
    for path in sorted(data_folder("segmentation").glob("*/blocks.json")):
        drawn = [Block.from_json({**each, "label": each["type"]}) for each in json.loads(path.read_bytes())["blocks"]]
        kept: list[Block] = []
        for block in sorted(drawn, key=lambda block: block.area):
            if block.area > 0 and not any(_overlap(block, other) for other in kept):
                kept.append(block)
        pages.append(sorted(kept, key=lambda block: (block.y, block.x)))
    return [page for page in pages if page]


def _overlap(a: Block, b: Block) -> bool:
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


def draw(truths: Sequence[Truth], teams: Sequence[list[Volunteer]], misdraw: Misdraw, seed: int) -> list[Work]:
    chance = random.Random(seed)
    labels = sorted({block.label or "" for truth in truths for block in truth})
    pairs = zip(truths, teams, strict=True)
    return [{each.name: each.draw(truth, labels, chance, misdraw) for each in team} for truth, team in pairs]


def weighted(polls: Sequence[Poll]) -> list[Sequence[VotedBlock]]:
    crowd = learn(polls)
    return [vote(poll, crowd).best for poll in polls]


def measure_methods(truths: Sequence[Truth], careful: int, style: str) -> None:
    people, ours, theirs = volunteers(6 * careful, 6 * (5 - careful)), Count(), Count()
    for seed in SEEDS:
        chance = random.Random(seed)
        pools = people[: 6 * careful], people[6 * careful :]
        teams = [chance.sample(pools[0], careful) + chance.sample(pools[1], 5 - careful) for _ in truths]
        pages = draw(truths, teams, MISDRAWS[style], seed)
        ours.add(weighted([take_poll(page) for page in pages]), truths)
        theirs.add((majority(list(page.values())) for page in pages), truths)
    name = "Five careful" if careful == 5 else f"{careful} careful, {5 - careful} careless ({style})"
    report(f"{name}: majority F1", theirs.f1)
    report(f"{name}: weighted F1", ours.f1, at_least=theirs.f1 if careful == 5 else 0.95)
    report(f"{name}: majority errors", theirs.errors)
    report(f"{name}: weighted errors", ours.errors, at_most=theirs.errors / (1 if careful == 5 else 2))
    report(f"{name}: majority wrong labels", theirs.wrong_labels)
    report(f"{name}: weighted wrong labels", ours.wrong_labels)


def close_early(pages: Sequence[Work]) -> list[Poll]:
    """As a campaign does: it starts knowing nobody, asks one more person at a time, and learns as it goes."""
    polls: list[Poll] = []
    crowd, learnt_from = Crowd(), 0
    for page in pages:
        for count in range(QUOTA.fewest, QUOTA.most + 1):
            poll = take_poll(dict(list(page.items())[:count]))
            if QUOTA.judge(poll, vote(poll, crowd), crowd) is not Verdict.OPEN:
                break
        polls.append(poll)
        if len(polls) >= learnt_from * GROWTH_BETWEEN_LEARNING:
            crowd, learnt_from = learn(polls), len(polls)
    return polls


def measure_closing(real: Sequence[Truth], careless: int) -> None:
    """Whoever asks next gets the page, so its people are a random draw from the crowd."""
    people, truths = volunteers(30 - careless, careless), [real[number % len(real)] for number in range(CAMPAIGN_PAGES)]
    five, early, asked = Count(), Count(), []
    for seed in CLOSING_SEEDS:
        chance = random.Random(seed)
        pages = draw(truths, [chance.sample(people, QUOTA.most) for _ in truths], MISDRAWS["displaced"], seed)
        five.add(weighted([take_poll(dict(list(page.items())[:5])) for page in pages]), truths)
        polls = close_early(pages)
        early.add(weighted(polls), truths)
        asked += [len(poll.people) for poll in polls]
    name = f"{careless} of 30 careless"
    report(f"{name}: F1 of five people per page", five.f1)
    report(f"{name}: F1 closing early", early.f1, at_least=round(five.f1, 4))
    report(f"{name}: errors of five people per page", five.errors)
    report(f"{name}: errors closing early", early.errors)
    saved = 1 - sum(asked) / (5 * len(asked))
    report(f"{name}: segmentations saved", 100 * saved, "%", at_least=30)


def measure_learning(real: Sequence[Truth]) -> None:
    chance, people = random.Random(1), volunteers(12, 18)
    polls = [take_poll(page) for page in draw(real, [chance.sample(people, 5) for _ in real], MISDRAWS["displaced"], 1)]
    for count in (1_000, 10_000):
        start = time.process_time()
        learn(polls[number % len(polls)] for number in range(count))
        report(f"Learning from {count:,} pages of five people", time.process_time() - start, "CPU s")


def main() -> None:
    truths = fine_blocks()
    for style in MISDRAWS:
        measure_methods(truths, 2, style)
    measure_methods(truths, 5, "displaced")
    for careless in (18, 12, 6):
        measure_closing(truths, careless)
    measure_learning(truths)


if __name__ == "__main__":
    main()
