"""The time of `majority`, on generated crowds."""

import random
import time
import timeit

from benchmarks.reporting import report
from benchmarks.site import generated_blocks
from pageseg.consensus.majority import majority
from pageseg.geometry import Block


def milliseconds(crowd: list[list[Block]], repeat: int) -> float:
    return 1000 * min(timeit.repeat(lambda: majority(crowd), number=1, repeat=repeat, timer=time.process_time))


def main() -> None:
    chance = random.Random(1)
    for people, jitter, target in [(200, 8, 100), (200, 30, None), (2000, 8, None), (2000, 30, None)]:
        crowd = [generated_blocks(chance, jitter) for _ in range(people)]
        name = f"majority, {people} people × 20 blocks, edges within ±{jitter} px"
        report(name, milliseconds(crowd, 5 if people <= 200 else 1), "ms CPU", at_most=target)
    for count in (500, 5000):
        grid = [Block(20 * (number % 50), 20 * (number // 50), 18, 18) for number in range(count)]
        name = f"majority, 5 people × {count:,} blocks, each similar to its neighbours"
        report(name, milliseconds([grid] * 5, 1), "ms CPU")


if __name__ == "__main__":
    main()
