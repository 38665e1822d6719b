"""Generated pages for the exports that detectors train on."""

import io

import numpy as np
from PIL import Image

from pageseg.formats.records import PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot

WIDTH, LINE = 200, 50


def striped(width, height, mode="RGB"):
    """No two rows are alike."""
    rows = np.arange(height)
    colours = np.stack([rows % 256, rows // 256 % 256, rows * 7 % 256], axis=1).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(colours[:, None].repeat(width, axis=1)).convert(mode).save(file, "PNG", compress_level=1)
    return file.getvalue()


def training_page(name, height=200, blocks=None, split="train", site=None, assisted_by=()):
    """It has the text `yTOP` every 50 px, and by default a header over an article."""
    nodes = [Node(0, 0, WIDTH, height, "BODY", "/HTML[1]/BODY[1]", -1)]
    for number, top in enumerate(range(0, height - LINE + 1, LINE), 1):
        path = f"/HTML[1]/BODY[1]/P[{number}]"
        nodes.append(Node(0, top, WIDTH, LINE, "P", path, 0))
        nodes.append(Node(0, top, 90, 20, TEXT, f"{path}/text()[1]", len(nodes) - 1, f"y{top}", 4))
    url = f"https://{site or name}.example/{name}"
    snapshot = Snapshot(
        WIDTH, height, url, name, striped(WIDTH, height), Layout(WIDTH, height, tuple(nodes), url, name)
    )
    if blocks is None:
        blocks = [Block(0, 0, WIDTH, LINE, "header"), Block(0, LINE, WIDTH, height - LINE, "article")]
    work = SegmentationRecord("best", "majority", tuple(blocks), 5, assisted_by=assisted_by)
    return PageRecord(name, snapshot, (work,), split=split)
