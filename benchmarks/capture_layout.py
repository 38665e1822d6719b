"""How well the layout reader agrees with the stored nodes.csv, when each real page's MHTML is captured."""

from benchmarks.reporting import data_folder, report
from pageseg.formats import folder
from pageseg.layout import Layout
from pageseg.sources import Browser, load_source


def boxes(layout: Layout | None) -> set[tuple[str, float, float, float, float]]:
    """The stored boxes leave out what lies in frames."""
    nodes = [node for node in layout.nodes if "/HTML/" not in node.xpath[1:]] if layout else []
    return {(node.xpath, node.x, node.y, node.width, node.height) for node in nodes}


def main() -> None:
    same = stored_count = read_count = same_size = 0
    files = sorted(data_folder("segmentation").glob("*/page.mhtml"))
    with Browser() as browser:
        for file in files:
            stored, read = folder.read(file.parent), load_source(file, layout_only=True, browser=browser)
            expected, found = boxes(stored.layout), boxes(read.layout)
            same += len(expected & found)
            stored_count += len(expected)
            read_count += len(found)
            same_size += (stored.width, stored.height) == (read.width, read.height)
            if len(expected ^ found) > len(expected) / 50:
                print(f"{file.parent.name}: {len(expected - found)} missing, {len(found - expected)} more")
    report(f"pages of the stored size, of {len(files)}", same_size)
    report(f"stored nodes read with the same path and box, of {stored_count:,}", 100 * same / stored_count, "%")
    report("nodes read that are stored", 100 * same / read_count, "%")


if __name__ == "__main__":
    main()
