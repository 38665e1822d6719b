"""The other views and versions that a capture's page leads to, with the work that each has."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.permissions import Viewer
from pageseg.view import View
from repository.models import Capture
from repository.visibility import visible_captures
from segmentations.visibility import look_at_blocks
from segmentations.worked_versions import worked_first

_MOST_VERSIONS = 50


@dataclass(frozen=True)
class Version:
    capture: Capture
    work: str
    """Such as "3 contributors". Empty where it has none, or the viewer is blind."""


@dataclass(frozen=True)
class VersionChoices:
    views: list[Version]
    """The version on which each view opens. The main view is first."""
    versions: list[Version]
    """Of the capture's own view, newest first."""
    newer: Capture | None
    own_view: Version
    worked: Version | None
    """Where the page's work is, if the capture has none: in its own view, or else in another."""


def version_choices(viewer: Viewer, capture: Capture) -> VersionChoices:
    blind = not look_at_blocks(viewer, capture.page_id)
    lines: dict[View, list[Version]] = {}
    for each in worked_first(visible_captures(viewer).filter(page=capture.page_id)):
        lines.setdefault(each.view, []).append(Version(each, "" if blind else _work_on(each)))
    # It may have been taken back since it was read.
    own = lines.get(capture.view) or [Version(capture, "")]
    views = [line[0] for line in lines.values()]
    by_age = sorted(own, key=lambda version: version.capture.pk, reverse=True)
    newer = (each.capture for each in by_age if each.capture.is_ready and each.capture.pk > capture.pk)
    worked = (version for line in (own, *lines.values()) for version in line if version.work)
    has_work = any(version.work for version in own if version.capture == capture)
    return VersionChoices(
        views=views,
        versions=[each for place, each in enumerate(by_age) if place < _MOST_VERSIONS or each.work],
        newer=next((each for each in newer if each.trust <= capture.trust), None),
        own_view=own[0],
        worked=None if has_work else next(worked, None),
    )


def _work_on(counted: Any) -> str:
    if counted.people:
        return ngettext("%(count)s contributor", "%(count)s contributors", counted.people) % {"count": counted.people}
    return _("Reference") if counted.has_reference else ""
