"""Uploaded results: finding each page's own, keeping them, and giving them to the scorer."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from evaluation.models import Release, Run, UploadedResult
from evaluation.own_models import OwnModels
from evaluation.sources import SOURCES, Results, as_scored
from evaluation.targets import standing_in
from jobs.stored_text import storable
from pageseg.formats.records import file_stem
from pageseg.geometry import Block
from pageseg.layout import Layout
from repository import files
from repository.captures import SIZE_TOLERANCE
from repository.locks import lock_captures, lock_collections
from repository.models import Capture, Collection, Page

UPLOAD = "upload"
MOST_NOTICES = 50
_MOST_TITLES = 5
_BLOCKS_AT_ONCE = 10_000
_ROWS_AT_ONCE = 200


@contextmanager
def on_disk(*sent: File) -> Iterator[list[tuple[Path, str]]]:
    """The paths for `submit_results`: a copy of each file that was sent."""
    with tempfile.TemporaryDirectory(prefix="mob-results-") as temporary:
        paths = []
        for number, each in enumerate(sent):
            with (path := Path(temporary) / f"results-{number}").open("wb") as file:
                file.writelines(each.chunks())
            paths.append((path, str(each.name)))
        yield paths


class Matches:
    """Each capture's result in an upload. The results that are for no capture are not kept."""

    def __init__(self, lines: list[bytes], collection: Collection, release: Release | None) -> None:
        self._lines = lines
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(lines):
            for name in json.loads(line)["names"]:
                self._by_name[name].append(number)
        # With those that are taken down or moved, which may come back.
        self._folders = dict(release.pages.values_list("capture", "folder")) if release else {}
        pages = Page.objects.filter(pk__in=release.pages.values("capture__page")) if release else collection.pages.all()
        self._versions: dict[UUID, set[str]] = defaultdict(set)
        captures = Capture.objects.filter(page__in=pages)
        rows = list(captures.values_list("pk", "width", "height", "page", "page__url", "page__source_id"))
        for row in rows:
            self._versions[row[3]].add(str(row[0]))
        found = ((row[0], self._find(*row)) for row in rows if release is None or row[0] in self._folders)
        self.numbers = {capture_id: number for capture_id, number in found if number is not None}

    def unmatched_titles(self) -> list[str]:
        numbers = sorted(set(range(len(self._lines))) - set(self.numbers.values()))
        return [_title(json.loads(self._lines[number])) for number in numbers[:_MOST_TITLES]]

    def keep(self, run: Run) -> None:
        """In the caller's transaction."""
        keep_results(self._row(run, capture_id) for capture_id in sorted(self.numbers))

    def _row(self, run: Run, capture_id: UUID) -> UploadedResult:
        number = self.numbers[capture_id]
        entry = json.loads(self._lines[number])
        content = {"size": entry["size"], "blocks": entry["blocks"], "model": entry.get("model", "")}
        content |= {"author": entry.get("author", ""), "nested_blocks": entry.get("nested_blocks", False)}
        return UploadedResult(run=run, capture_id=capture_id, number=number, title=_title(entry), content=content)

    def _find(self, capture_id: UUID, width: int, height: int, page_id: UUID, url: str, source_id: str) -> int | None:
        """By the capture's own names, or else by its page's, where the size tells the versions apart."""
        for name in (str(capture_id), self._folders.get(capture_id)):
            if name in self._by_name:
                return self._by_name[name][0]
        others = self._versions[page_id] - {str(capture_id)}
        for name in (str(page_id), url, source_id, file_stem(source_id or url)):
            for number in self._by_name.get(name, ()):
                entry = json.loads(self._lines[number])
                if not others or (_fits(entry, width, height) and not others.intersection(entry["names"])):
                    return number
        return None


def keep_results(results: Iterable[UploadedResult]) -> None:
    """They come in the order of their captures, which are locked. One that has just been erased gets no row."""
    for batch in _batches(results):
        standing = set(lock_captures(Capture.objects.filter(pk__in=[result.capture_id for result in batch])))
        UploadedResult.objects.bulk_create(result for result in batch if result.capture_id in standing)


def _batches(results: Iterable[UploadedResult]) -> Iterator[list[UploadedResult]]:
    batch, blocks = [], 0
    for result in results:
        batch.append(result)
        blocks += len(result.content["blocks"])
        if len(batch) >= _ROWS_AT_ONCE or blocks >= _BLOCKS_AT_ONCE:
            yield batch
            batch, blocks = [], 0
    if batch:
        yield batch


def take_over_upload(run: Run) -> None:
    """MoB 0.1.0 kept a run's results as one file, from which no page can be erased."""
    if not run.upload:
        return
    lines = files.read(run.upload).splitlines()
    matches = Matches(lines, run.collection, run.release)
    with transaction.atomic():
        lock_collections(run.collection_id)
        run.refresh_from_db(fields=["upload", "arguments"])
        if run.upload:
            matches.keep(run)
            run.upload, run.arguments = "", {**run.arguments, "given": len(lines)}
            run.save(update_fields=["upload", "arguments"])


def _uploaded(run: Run) -> Results:
    take_over_upload(run)
    entries = _Entries(run)
    return Results(entries.blocks_of, entries.trained_on, lambda: [*entries.models.notices(), *entries.notices()])


SOURCES[UPLOAD] = _uploaded


class _Entries:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.models = OwnModels()
        self._used: set[int] = set()
        self._notices: list[str] = list(run.arguments.get("notices", []))

    def blocks_of(self, capture: Capture, layout: Layout | None) -> Sequence[Block] | None:
        if (result := self._run.results.filter(capture=capture).first()) is None:
            return None
        self._used.add(result.number)
        if not _fits(result.content, capture.width, capture.height):
            sizes = {
                "page": result.title,
                "given": "{} × {}".format(*result.content["size"]),
                "own": f"{capture.width} × {capture.height}",
            }
            self._notices.append(_("%(page)s: the result is for %(given)s px, and the capture is %(own)s px.") % sizes)
        blocks = [Block.from_json(block) for block in result.content["blocks"]]
        return as_scored(self._run, blocks, is_tree=result.content.get("nested_blocks", False))

    def trained_on(self, capture: Capture) -> bool:
        result = self._run.results.filter(capture=capture).first()
        return self.models.was_trained_on(result.content["model"] if result else None, capture)

    def notices(self) -> list[str]:
        run = self._run
        if not (count := run.arguments["given"] - len(self._used)):
            return self._notices
        if has_lost_pages(run.release):
            message = _(
                "Results that were passed over, because the release has lost their page, or they repeat a page or "
                "match none of this run: %(count)s."
            )
            return [message % {"count": count}, *self._notices]
        standing = run.results.filter(standing_in(run.collection_id)).order_by("number")
        unused = [title for number, title in standing.values_list("number", "title") if number not in self._used]
        titles = [*run.arguments.get("unmatched", []), *unused][:_MOST_TITLES]
        message = _(
            "Results that were not used, because they repeat a page or match none of this run: %(count)s (%(pages)s)."
        )
        return [message % {"count": count, "pages": ", ".join(titles) or "–"}, *self._notices]


def has_lost_pages(release: Release | None) -> bool:
    """Then a result that matches no page may name one that was erased, so its name is not kept."""
    return bool(release and (release.edition > 1 or release.is_pending))


def _title(entry: dict[str, Any]) -> str:
    return storable(entry["title"][:200])


def _fits(entry: dict[str, Any], width: int, height: int) -> bool:
    given_width, given_height = entry["size"]
    return max(abs(given_width - width), abs(given_height - height)) <= SIZE_TOLERANCE
