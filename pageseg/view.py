"""How a page was looked at. Captures of one page in different views are not versions of one another."""

from dataclasses import dataclass
from typing import Literal, get_args

Device = Literal["desktop", "tablet", "phone"]
DEVICES: tuple[Device, ...] = get_args(Device)
WINDOWS: dict[Device, tuple[int, int]] = {"desktop": (1366, 768), "tablet": (820, 1180), "phone": (390, 844)}
"""Each device's usual width, and its window's height."""

_WIDEST_PHONE, _WIDEST_TABLET = 599, 899


@dataclass(frozen=True, slots=True)
class View:
    device: Device = "desktop"
    dark: bool = False

    @property
    def has_touch(self) -> bool:
        return self.device != "desktop"

    @property
    def window_height(self) -> int:
        return WINDOWS[self.device][1]


def device_of_width(width: float) -> Device:
    """The device whose layout a window of this width gets."""
    return "phone" if width <= _WIDEST_PHONE else "tablet" if width <= _WIDEST_TABLET else "desktop"
