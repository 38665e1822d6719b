"""A researcher's steps on a site. Each call returns once the site has done its work."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pageseg.client import results as result_files
from pageseg.client.address import route
from pageseg.client.connection import Body
from pageseg.client.download import check_destination, download
from pageseg.client.errors import ApiError
from pageseg.client.page_add import PageAdder
from pageseg.client.reader import OWN_PLACE, AnyCapture, AnyCollection, SiteReader, Split, id_of, name_of
from pageseg.client.records import Capture, Collection, Job, Json, Release, Run, Upload, read
from pageseg.errors import InputError
from pageseg.formats.records import Notice
from pageseg.geometry import Block
from pageseg.metrics.experiment import Baseline, PageSegmenter
from pageseg.segmenters.conformance import checked_blocks
from pageseg.view import Device

SplitBy = Literal["site", "page"]
BlocksByPage = Mapping[Any, Iterable[Block] | None]
"""Each key is a `Capture`, a `Page` or a capture's id."""
AnyResults = Baseline | PageSegmenter | BlocksByPage | Sequence[Mapping[str, Any]] | str | Path


class Client(SiteReader):
    """A MoB site, as the person whose token is given. A request whose answer is lost is repeated, and stored once."""

    def make_collection(
        self, slug: str, *, name: str | None = None, public: bool | None = None, nested_blocks: bool | None = None
    ) -> Collection:
        """Finds it, or else makes it, which takes an admin. A new one is for members only, unless it is `public`."""
        asked = {"name": name, "public": public, "nested_blocks": nested_blocks}
        if all(each.slug != slug for each in self.collections()):
            self._add_collection({**asked, "slug": slug, "public": bool(public)})
        found = self.collection(slug)
        for setting, value in asked.items():
            if value not in (None, own := getattr(found, setting)):
                raise InputError(f'"{slug}" exists with {setting}={own!r}. Change its settings, or take another slug.')
        return found

    def add_pages(
        self,
        collection: AnyCollection,
        sources: Iterable[str | Path] | str | Path,
        *,
        category: str | None = None,
        device: Device | None = None,
        width: int | None = None,
        dark: bool = False,
        again: bool = False,
        on_failure: Callable[[Notice], object] | None = None,
    ) -> list[Capture]:
        """Captures addresses, saved files and folders of them. What the collection has is reused, unless `again`.

        Each failure goes to `on_failure`. Without that, `PagesFailed` names them all once the others are ready.
        """
        found = self._collection(collection)
        # A private place gets its slug only with its first page, and the order must be the same each time.
        slug = OWN_PLACE if found["is_own"] else found["slug"]
        order = {"collection": slug, "category": category, "device": device, "width": width, "dark": dark}
        listed = [sources] if isinstance(sources, str | Path) else sources
        return PageAdder(self._waiter, order, found["capture_width"], again).add(listed, on_failure)

    def upload(
        self,
        capture: AnyCapture,
        blocks: Iterable[Block],
        granularity: int = 0,
        *,
        algorithm: str | None = None,
        version: str = "",
        assisted_by: Sequence[str] | str = (),
    ) -> Upload:
        """The caller's own work, which votes, or an `algorithm`'s, which does not. It supersedes the earlier one.

        `assisted_by` names the segmenters that own work began from.
        """
        if version and not algorithm:
            raise InputError("Only an algorithm has a version. Name the algorithm too.")
        fields = {
            "capture": id_of(capture),
            "granularity": granularity,
            "blocks": [block.to_json() for block in checked_blocks(blocks)],
            "algorithm": None if algorithm is None else {"name": algorithm, "version": version},
            "assisted_by": [assisted_by] if isinstance(assisted_by, str) else list(assisted_by) or None,
        }
        answer = self._site.post("segmentations", Body.of(fields))
        stored = read(Upload, answer, warnings=tuple(each["message"] for each in answer["warnings"]))
        _warn(stored.warnings)
        return stored

    def freeze(
        self,
        collection: AnyCollection,
        name: str,
        *,
        description: str | None = None,
        test_percent: int | None = None,
        split_by: SplitBy | None = None,
        granularity: int | None = None,
    ) -> Release:
        """Makes a release of today's ground truth. One that has this name and these options is given as it is."""
        slug = self._existing(collection).slug
        asked = dict(description=description, test_percent=test_percent, split_by=split_by, granularity=granularity)  # noqa: C408
        for known in self.releases(slug):
            if known.name == name and all(value in (None, getattr(known, key)) for key, value in asked.items()):
                _warn([f'"{name}" was frozen on {known.created_at[:10]}. For later work, freeze under another name.'])
                return known
        answer = self._site.post(route("collections", slug, "releases"), Body.of({"name": name, **asked}))
        self._waiter.finish(answer["job"]["id"], f"Freezing {name}")
        answer = self._site.get(route("collections", slug, "releases", name))
        _warn(answer.get("notices", ()))
        return read(Release, answer)

    def export(
        self,
        collection: AnyCollection,
        format: str,
        path: str | Path,
        *,
        release: Release | str | None = None,
        kinds: Sequence[str] | None = None,
        granularity: int | None = None,
        split_by: SplitBy | None = None,
        test_percent: int | None = None,
        tile_height: int | None = None,
    ) -> Path:
        """As `mob export`, in a format such as `yolo`, `huggingface` or `coco`, to a `.zip` file or into a folder."""
        destination, slug = check_destination(path), self._existing(collection).slug
        fields = {"format": format, "release": release and name_of(release), "kinds": kinds, "granularity": granularity}
        cuts = {"split_by": split_by, "test_percent": test_percent, "tile_height": tile_height}
        started = self._site.post(route("collections", slug, "exports"), Body.of(fields | cuts))
        job = self._waiter.finish(started["id"], "Exporting")
        _warn(job.result.get("notices", ()))
        return download(self._waiter, route("exports", job.id), destination)

    def score(
        self,
        collection: AnyCollection,
        results: AnyResults | None = None,
        *,
        algorithm: str | None = None,
        version: str | None = None,
        release: Release | str | None = None,
        split: Split | None = None,
        granularity: int | None = None,
        trained: bool | None = None,
        min_confidence: float | None = None,
        segmentation: str | None = None,
    ) -> Run:
        """Enters a run on the leaderboard. With no `results`, it scores what was uploaded under the algorithm's name.

        A `Baseline` runs on the site, and any other function here, on each page's snapshot.
        """
        found = self._existing(collection)
        board: dict[str, Any] = {"release": name_of(release) if release else None, "split": split}
        own = {"algorithm": algorithm, "version": version, "trained": trained, "min_confidence": min_confidence}
        own["segmentation"] = segmentation
        if isinstance(results, Baseline):
            if given := [key for key, value in own.items() if value is not None]:
                raise InputError(f'The site itself describes a Baseline\'s run. Leave "{given[0]}" out.')
            answer = self._run_on_site(found, results, {**board, "truth_granularity": granularity})
        else:
            name = algorithm or getattr(results, "__name__", "")
            if not name.strip() or name == "<lambda>":
                raise InputError('The leaderboard needs a name for these results. Give algorithm="…".')
            board["granularity"] = granularity
            body = Body.of({**own, **board, "algorithm": name}, self._file_of(results, found, name, board))
            answer = self._site.post(route("collections", found.slug, "runs"), body)
        self._waiter.finish(answer["job"]["id"], f"Scoring {answer['algorithm']}")
        run = read(Run, self._site.get(route("runs", answer["id"])))
        _warn(run.notices)
        return run

    def wait(self, job: Job | str, *, timeout: float | None = None) -> Job:
        """Until any job of the caller's is done. Without `timeout`, for as long as the client waits."""
        waiter = self._waiter if timeout is None else replace(self._waiter, timeout=timeout)
        return waiter.finish(job.id if isinstance(job, Job) else job, "The job")

    def _add_collection(self, fields: Json) -> None:
        try:
            self._site.post("collections", Body.of(fields))
        except ApiError as error:
            if error.status == 403:
                remedy = 'Ask one to make it with you as a member, or use your private place, "~me".'
                message = f'You see no collection "{fields["slug"]}", and only admins make one. {remedy}'
                raise ApiError(message, error.status, error.code) from None
            # It exists if the answer to a first attempt was lost.
            if error.code != "unique":
                raise

    def _run_on_site(self, collection: Collection, baseline: Baseline, board: Json) -> Json:
        fields = {"algorithm": baseline.algorithm, "granularity": baseline.granularity, **board}
        started = self._site.post(route("collections", collection.slug, "segment"), Body.of(fields))
        result = self._waiter.finish(started["id"], f"Running {baseline.algorithm}").result
        if not result["run"]:
            raise InputError(result["notices"][0])
        _warn(result["notices"], depth=4)
        return self._site.get(route("runs", result["run"]))

    def _file_of(
        self, results: AnyResults | None, collection: Collection, algorithm: str, board: Json
    ) -> result_files.File | None:
        if results is None:
            return None
        if isinstance(results, str | Path):
            return result_files.of_path(Path(results).expanduser())
        if isinstance(results, Mapping):
            pages = ((key if isinstance(key, Capture) else self.capture(key), own) for key, own in results.items())
            return result_files.of_blocks(pages, algorithm, collection.nested_blocks)
        if isinstance(results, list | tuple):
            return result_files.of_list(results)
        if not callable(results):
            raise InputError("Give the results as a function, a Baseline, {capture: blocks}, a COCO list or a path.")
        captures = [truth.capture for truth in self.ground_truths(collection, **board)]
        segmented = self._segmented(captures, results, algorithm)
        return result_files.of_blocks(segmented, algorithm, collection.nested_blocks)

    def _segmented(
        self, captures: Sequence[Capture], segmenter: PageSegmenter, name: str
    ) -> Iterator[tuple[Capture, Iterable[Block] | None]]:
        if not captures:
            raise InputError("None of these pages has a ground truth. Segment some, or choose another split.")
        for capture in self._waiter.bar(f"Running {name}", captures):
            yield capture, segmenter(self.snapshot(capture))


def _warn(notices: Iterable[str], depth: int = 3) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=depth)
