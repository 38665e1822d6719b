"""What a capture is asked to do, and how it fails."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pageseg.capture.login import Login
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped
from pageseg.view import DEVICES, WINDOWS, Device, View

DEFAULT_TIMEOUT = 30
MIN_WIDTH = 200
MAX_CLICKS = 20
MAX_SELECTOR_LENGTH = 1_000

Stage = Literal["loading", "scrolling", "reading", "screenshot"]
OnStage = Callable[[Stage], None]


class CaptureError(InputError):
    """A page that could not be captured."""


class ChromiumMissing(CaptureError):
    """Chromium is not installed, does not start, or must not."""


@dataclass(frozen=True, slots=True)
class CaptureOptions:
    width: int | None = None
    """None is the device's own."""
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
    device: Device = "desktop"
    dark: bool = False
    click: tuple[str, ...] = ()
    """CSS selectors of elements to click, in this order, once the page has loaded."""
    wait_for: str = ""
    """The CSS selector of an element that must show before the page is frozen."""
    login: Login | None = None

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise InputError(
                _("There is no device %(device)r. Choose desktop, tablet or phone.") % {"device": self.device}
            )
        if len(self.click) > MAX_CLICKS or max(map(len, (*self.click, self.wait_for))) > MAX_SELECTOR_LENGTH:
            raise InputError(
                _("Give at most %(clicks)s clicks, and selectors of at most %(length)s characters.")
                % {"clicks": MAX_CLICKS, "length": grouped(MAX_SELECTOR_LENGTH)}
            )
        if not MIN_WIDTH <= self.window_width <= self.limits.width:
            raise InputError(
                _("The width is %(width)s px. Give one from %(least)s to %(most)s.")
                % {"width": grouped(self.window_width), "least": MIN_WIDTH, "most": grouped(self.limits.width)}
            )

    @property
    def patience(self) -> float:
        """Seconds for all that is done to a page before it is frozen. Past them, a script must be holding it."""
        steps = len(self.click) + bool(self.wait_for)
        return self.timeout + 20 + steps * (self.timeout + 5)

    @property
    def view(self) -> View:
        return View(self.device, self.dark)

    @property
    def window_width(self) -> int:
        return WINDOWS[self.device][0] if self.width is None else self.width
