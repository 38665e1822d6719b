"""The `README.md` of a Hugging Face export, whose head tells `datasets` where the splits are."""

import re

import yaml

from pageseg.formats.training_set import TrainingSet
from pageseg.splits import TEST, TRAIN

_COLUMNS = """\
| Column | Holds |
|---|---|
| `image`, `width`, `height` | The screenshot of a page, or a tile of it |
| `image_id` | Its id in every export of MoB, by which `mob runs add` takes a detector's results |
| `objects` | For each block: `id`, `area`, `bbox` as x, y, width and height in pixels, `category` and `text` |
| `page`, `capture`, `url`, `title`, `site`, `page_height` | The page |
| `tile`, `top` | The tile's number from 1, and the row of the page at which it starts. Both are 0 for a whole page |
| `kind`, `author`, `version`, `granularity` | Whose blocks these are |
| `assisted_by` | The segmenters from whose blocks people started, if any |"""


def card(samples: TrainingSet) -> str:
    splits = [split for split in (TRAIN, TEST) if samples.pages[split]]
    files = [{"split": split, "path": f"{split}/*"} for split in splits]
    head = {
        "pretty_name": " ".join(samples.name.split()),
        "task_categories": ["object-detection"],
        "tags": ["web-page-segmentation"],
        "configs": [{"config_name": "default", "data_files": files}],
    }
    names = samples.categories.names()
    paragraphs = [
        f"---\n{yaml.safe_dump(head, sort_keys=False, allow_unicode=True, width=10**6)}---",
        f"# {_plain(samples.name)}",
        "Screenshots of web pages with their blocks, exported by MoB. The pages' content belongs to its publishers.",
        _table(
            ("Split", "Pages", "Images"), [(split, samples.pages[split], samples.images[split]) for split in splits]
        ),
    ]
    if TEST not in splits:
        paragraphs.append("There are no test pages.")
    if samples.tile_height:
        paragraphs.append(
            f"Pages over {samples.tile_height} px high are cut into tiles, which overlap by an eighth. A block is cut "
            "to each tile that it reaches, and has the text of that part."
        )
    paragraphs += [
        "## Columns",
        _COLUMNS,
        "## Labels",
        "`category` is the id of MoB's COCO export. Ids that are not listed here are not used.",
        _table(("Id", "Label"), [(number, _plain(names[number])) for number, _label in samples.categories.listed()]),
    ]
    if samples.assisted:
        paragraphs += [
            "## Assisted work",
            "On these pages people started from a segmenter's blocks, so its score on them would be flattering.",
            _table(("Segmenter", "Pages"), [(_plain(name), pages) for name, pages in sorted(samples.assisted.items())]),
        ]
    return "\n\n".join(paragraphs) + "\n"


def _table(heads: tuple[str, ...], rows: list[tuple[object, ...]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [heads, ["---"] * len(heads), *rows])


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|#!~$:@]", r"\\\g<0>", " ".join(text.split()))
