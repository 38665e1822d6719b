import sys

from pageseg import Block, Snapshot, evaluate, segment


def mine(page: Snapshot) -> list[Block]:
    return [Block(0, n * page.height / 3, page.width, page.height / 3) for n in range(3)]


data, truth = sys.argv[1], sys.argv[2] if sys.argv[2:] else None
results = evaluate({"mine": mine, "vips": lambda p: segment(p.layout, "vips", 5) if p.layout else None}, data, truth)
print(results.table(), results.comparison("mine", "vips"), sep="\n\n")
