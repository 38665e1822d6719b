import sys

from pageseg import Baseline, Block, Snapshot, evaluate


def mine(page: Snapshot) -> list[Block]:
    return [Block(0, n * page.height / 3, page.width, page.height / 3) for n in range(3)]


data, truth = sys.argv[1], sys.argv[2] if sys.argv[2:] else None
baselines = {name: Baseline(name, granularity=3) for name in ("vips", "bom", "mob")}
results = evaluate({"mine": mine, **baselines}, data, truth)
print(results.table(), results.comparison("mine", "vips"), sep="\n\n")
