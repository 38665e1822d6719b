"""How somebody asked for a page to be captured. It travels in the arguments of the capture's job."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from django.conf import settings

from pageseg.capture.options import CaptureOptions
from pageseg.view import Device, View
from repository.capturing.guard import server_guard
from repository.models import Collection
from repository.versions import view_at


@dataclass(frozen=True, kw_only=True)
class Controls:
    hide_cookie_dialogs: bool = True
    device: Device | None = None
    """None is a desktop browser, in a window of any width."""
    width: int | None = None
    """None is the collection's, or the device's own where the collection's belongs to another."""
    dark: bool = False
    click: Sequence[str] = ()
    wait_for: str = ""

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "Controls":
        """From a form's values, a request's or a job's, which also hold other things."""
        given = {each.name: values.get(each.name) for each in fields(cls)}
        chosen: dict[str, Any] = {name: value for name, value in given.items() if value not in (None, "")}
        return cls(**{**chosen, "click": tuple(chosen.get("click", ()))})

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "click": list(self.click)}

    def options(self, collection: Collection) -> CaptureOptions:
        """Raises InputError for what no browser could do."""
        takes_usual_width = self.width is None and self.device in (None, collection.usual_view.device)
        return CaptureOptions(
            device=self.device or "desktop",
            width=collection.capture_width if takes_usual_width else self.width,
            dark=self.dark,
            click=tuple(self.click),
            wait_for=self.wait_for,
            hide_cookie_dialogs=self.hide_cookie_dialogs,
            guard=server_guard(),
            limits=settings.MOB_LIMITS,
        )

    def view(self, collection: Collection) -> View:
        options = self.options(collection)
        return view_at(options.window_width, options.view)

    def giving(self, view: View, collection: Collection) -> "Controls":
        """These, changed where they would give another view."""
        in_scheme = replace(self, dark=view.dark)
        return in_scheme if in_scheme.view(collection) == view else replace(in_scheme, device=view.device, width=None)
