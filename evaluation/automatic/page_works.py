"""The segmenters and the uses on a stored capture, with JSON in and out, so that a job can take over a large page."""

import json
from dataclasses import asdict
from typing import Any

from evaluation.automatic.segmenter_run import layout_of
from pageseg import segmenters
from pageseg.geometry import Block
from pageseg.segmenters import vips
from pageseg.segmenters.learned.examples import FINE
from pageseg.uses.block_hide import hide
from pageseg.uses.diff import Side, diff
from pageseg.uses.html5 import migrate
from pageseg.uses.importance import rank_blocks
from pageseg.uses.regions import page_regions
from repository.captures import load_snapshot
from repository.models import Capture
from repository.page_work import PageWork

Json = dict[str, Any]

LAYOUT, WHOLE_PAGE = ("layout",), ("layout", "html", "warc")


@PageWork
def own_blocks(capture: Capture, nested: bool) -> list[Json]:
    layout = layout_of(capture)
    blocks = page_regions(layout) if nested else segmenters.segment(layout, segmenters.OWN, FINE)
    return [block.to_json() for block in blocks]


@PageWork
def vips_tree(capture: Capture, granularity: int) -> list[Json]:
    return vips.block_tree(layout_of(capture), vips.permitted_coherence(granularity)).to_json()


@PageWork
def ranked_blocks(capture: Capture, blocks: list[Json], nested: bool) -> list[Json]:
    ranked = rank_blocks(layout_of(capture), _read(blocks), nested=nested)
    return [{**asdict(entry), "block": entry.block.to_json()} for entry in ranked]


@PageWork
def changed_blocks(new: Capture, old: Capture, blocks: list[Json], old_blocks: list[Json]) -> list[Json]:
    changes = diff(layout_of(old), _read(old_blocks), layout_of(new), _read(blocks)).changes
    return [{"kind": each.kind, "mass": each.mass, "old": _side(each.old), "new": _side(each.new)} for each in changes]


@PageWork
def migrated_page(capture: Capture, blocks: list[Json]) -> bytes:
    """A line of JSON, and then the page."""
    migration = migrate(load_snapshot(capture, WHOLE_PAGE), _read(blocks))
    report = {"steps": [step.to_json() for step in migration.steps], "has_new_doctype": migration.has_new_doctype}
    return f"{json.dumps(report)}\n{migration.html}".encode(errors="replace")


@PageWork
def filtered_page(capture: Capture, blocks: list[Json], labels: list[str], blank: bool) -> bytes:
    """The labels are meant as they are, and none stands for another."""
    page = hide(load_snapshot(capture, WHOLE_PAGE), _read(blocks), labels, blank, known=labels)
    return page.html.encode(errors="replace")


def _read(blocks: list[Json]) -> list[Block]:
    return [Block.from_json(block) for block in blocks]


def _side(side: Side | None) -> Json | None:
    if side is None:
        return None
    changed = [
        [each.kind, each.value, each.node.x, each.node.y, each.node.width, each.node.height] for each in side.changed
    ]
    return {"block": side.block.to_json(), "text": side.text, "changed": changed}
