"""Finding and starting Chromium."""

import os
import re
import shutil
from collections.abc import Callable
from typing import Any

from pageseg.translation import gettext as _

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# What Playwright and Chromium write when user namespaces are denied, are given with no rights, or the helper fails.
_SANDBOX_FAILURE = re.compile(
    r"sandboxing failed|No usable sandbox|SUID sandbox helper|Failed to move to new namespace|credentials\.cc"
)

_root_objection: Callable[[], str] = str


def install_root_objection(objection: Callable[[], str]) -> None:
    """For a program that needs the sandbox. `objection` gives the reason not to start as root, or nothing."""
    global _root_objection
    _root_objection = objection


def launch_refusal() -> str:
    """Why this process must not start Chromium, or nothing."""
    return _root_objection() if is_root() else ""


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def find_chromium() -> str | None:
    """`MOB_CHROMIUM`, else a Chromium on PATH. None leaves the choice to Playwright's own download."""
    return os.environ.get("MOB_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)


def launch_options() -> dict[str, Any]:
    """Arguments for Playwright's `chromium.launch`."""
    # Chromium cannot use its sandbox as root. Playwright would drop it for everybody.
    return {"executable_path": find_chromium(), "args": list(QUIET_FLAGS), "chromium_sandbox": not is_root()}


def explain_failed_launch(log: str) -> str:
    """The cause and the remedy, from the message of Playwright's error."""
    if _SANDBOX_FAILURE.search(log):
        return _(
            "Chromium cannot start its sandbox, because this system restricts user namespaces. "
            "On Ubuntu, allow them with an AppArmor profile for Chromium. On Debian, install chromium-sandbox. "
            "In Docker, add `--security-opt seccomp=unconfined`. MoB's docs/deployment.md has the steps."
        )
    # Of a program that ended at once, Playwright says only that it is closed.
    complaints = re.findall(r"\[err\] (.+)", log)
    cause = complaints[-1] if complaints else log.partition("\n")[0].removeprefix("BrowserType.launch: ")
    return _(
        "Chromium is missing or does not start (%(cause)s). "
        "Install it, run `playwright install chromium`, or set MOB_CHROMIUM to its path."
    ) % {"cause": cause}
