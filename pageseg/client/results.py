"""An algorithm's results, in whatever form they come, as one file for a run."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pageseg.client.connection import as_json
from pageseg.client.records import Capture
from pageseg.errors import InputError
from pageseg.formats.image_ids import id_in_name
from pageseg.formats.picture_names import PICTURE_ENDINGS
from pageseg.geometry import Block
from pageseg.segmenters.conformance import checked_blocks

File = tuple[str, bytes]

# A detector's folder also holds its pictures and its weights.
_RESULT_ENDINGS = (".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".xml")


def of_blocks(pages: Iterable[tuple[Capture, Iterable[Block] | None]], algorithm: str, nested: bool) -> File:
    """Lines of MoB's JSON. A page whose blocks are None is left out."""
    lines = []
    for capture, blocks in pages:
        if blocks is None:
            continue
        try:
            listed = [_block(block) for block in checked_blocks(blocks)]
        except InputError as error:
            raise InputError(f"{capture.url or capture.title or capture.id}: {error}") from None
        page = {"id": capture.url or capture.id, "capture": capture.id, "nested_blocks": nested}
        page |= {"width": capture.width, "height": capture.height}
        seg = {"kind": "algorithm", "author": algorithm, "blocks": {"block": listed}}
        lines.append(as_json({"page": page, "seg": seg}))
    if not lines:
        raise InputError("The results hold no page. Give the blocks of at least one.")
    return "results.jsonl", b"\n".join(lines)


def of_list(detections: Sequence[Mapping[str, Any]]) -> File:
    if not all(isinstance(each, Mapping) for each in detections):
        raise InputError("A list of results is COCO's, with a dict for each box. Give blocks as {capture: blocks}.")
    return "results.json", as_json(detections)


def of_path(path: Path) -> File:
    try:
        return _packed(path) if path.is_dir() else (path.name, path.read_bytes())
    except OSError as error:
        remedy = f'Check the path. For a built-in segmenter, give Baseline("{path.name}").'
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}. {remedy}") from None


def _packed(folder: Path) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in _files_in(folder, frozenset()):
            name = path.relative_to(folder).as_posix()
            if path.suffix.lower() in _RESULT_ENDINGS:
                archive.write(path, name)
            elif path.suffix.lower() in PICTURE_ENDINGS and id_in_name(path.name):
                # Its name alone tells that the detector has looked at it, also where it found nothing.
                archive.writestr(name, b"")
        if not archive.namelist():
            raise InputError(f"{folder} holds no results. Give the folder with YOLO's labels, or a file of results.")
    return f"{folder.resolve().name}.zip", packed.getvalue()


def _files_in(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Through links too, unless they lead in a circle."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in (passed := above | {folder.resolve()}):
            yield from _files_in(path, passed)


def _block(block: Block) -> dict[str, Any]:
    shape = block.to_json()
    return {"left": shape.pop("x"), "top": shape.pop("y"), "tag": shape.pop("label"), **shape}
