"""What a capture is asked to do, and how it fails."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped

DEFAULT_WIDTH = 1366
DEFAULT_TIMEOUT = 30
MIN_WIDTH = 200
WINDOW_HEIGHT = 768

Stage = Literal["loading", "scrolling", "reading", "screenshot"]
OnStage = Callable[[Stage], None]


class CaptureError(InputError):
    """A page that could not be captured."""


class ChromiumMissing(CaptureError):
    """Chromium is not installed, or does not start."""


@dataclass(frozen=True, slots=True)
class CaptureOptions:
    width: int = DEFAULT_WIDTH
    layout_only: bool = False
    """Leave out the screenshot and the WARC, which take most of the time."""
    guard: Guard | None = Guard()  # noqa: RUF009
    """None keeps the page off the network."""
    hide_cookie_dialogs: bool = True
    hide: tuple[str, ...] = ()
    """CSS selectors of more elements to hide."""
    unroll: bool = True
    """Show the whole content of a page that scrolls inside an element."""
    timeout: float = DEFAULT_TIMEOUT
    """Seconds for the server to answer. The page then has half as long to load, and half as long to be scrolled."""
    limits: Limits = DEFAULT_LIMITS

    def __post_init__(self) -> None:
        if not MIN_WIDTH <= self.width <= self.limits.width:
            raise InputError(
                _("The width is %(width)s px. Give one from %(least)s to %(most)s.")
                % {"width": grouped(self.width), "least": MIN_WIDTH, "most": grouped(self.limits.width)}
            )
