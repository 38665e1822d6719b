"""Finding and starting Chromium."""

import os
import shutil
from typing import Any

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_chromium() -> str | None:
    """`MOB_CHROMIUM`, else a Chromium on PATH. None leaves the choice to Playwright's own download."""
    return os.environ.get("MOB_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch_options() -> dict[str, Any]:
    """Arguments for Playwright's `chromium.launch`."""
    # Chromium cannot use its sandbox as root. Playwright would drop it for everybody.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return {"executable_path": find_chromium(), "args": list(QUIET_FLAGS), "chromium_sandbox": not is_root}
