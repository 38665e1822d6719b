import sys

from pageseg.geometry import Block
from pageseg.metrics.experiment import Segmenter, evaluate
from pageseg.segmenters import segment
from pageseg.snapshot import Snapshot


def thirds(page: Snapshot) -> list[Block]:
    return [Block(0, n * page.height / 3, page.width, page.height / 3) for n in range(3)]


segmenters: dict[str, Segmenter] = {
    "thirds": thirds,
    "vips": lambda page: page.layout and segment(page.layout, "vips", 5),
}
results = evaluate(segmenters, data_set=sys.argv[1], truth=sys.argv[2] if sys.argv[2:] else None)
print(results.table(), results.comparison("thirds", "vips"), sep="\n\n")
