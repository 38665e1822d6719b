"""What exports need of releases, which belong to an upper app."""

from collections.abc import Callable, Iterable
from typing import Protocol
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.records import LabelRecord, PageRecord
from repository.models import Collection
from segmentations.exchange.export_contents import ExportContents
from segmentations.exchange.split_rule import Counts, Sides, SplitRule


class ExportedPages(Protocol):
    """Those of a collection as it is today, or of a release."""

    name: str
    capture_ids: list[UUID]
    labels: list[LabelRecord]

    def records(self, ids: list[UUID], parts: tuple[str, ...], contents: ExportContents | None) -> Iterable[PageRecord]:
        """Of a few captures, less those that have gone since they were listed."""

    def notices(self) -> list[str]:
        """Ask once the records are written."""

    def splits(self) -> Counts:
        """Of the records that are written. Empty where they are not split."""


class FrozenTruth(Protocol):
    name: str
    granularity: int | None
    rule: SplitRule

    def sides(self) -> Sides:
        """With those of pages that it has lost, and may get back."""

    def pages(self, viewer: User | None, *, needs_screenshots: bool) -> ExportedPages:
        """What the viewer may see of its present edition. No viewer means the machine's owner."""


RELEASE_LISTS: list[Callable[[Collection], Iterable[FrozenTruth]]] = []
"""Each gives a collection's frozen releases, the newest first."""


def releases_of(collection: Collection) -> list[FrozenTruth]:
    return [release for listed in RELEASE_LISTS for release in listed(collection)]


def release_named(collection: Collection, name: str) -> FrozenTruth:
    releases = {release.name: release for release in releases_of(collection)}
    if name not in releases:
        message = _("The collection has no release named “%(name)s”. Its releases are: %(names)s.")
        raise InputError(message % {"name": name[:100], "names": ", ".join(list(releases)[:20]) or "–"})
    return releases[name]
