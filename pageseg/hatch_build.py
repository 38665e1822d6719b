"""The build's hook: gives the library the scripts that it runs in a page, which the site and the extension share."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ScriptsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        scripts = Path(self.root).parent / "static" / "capture"
        # A source archive has them in place already.
        if scripts.is_dir() and version != "editable":
            build_data["force_include"][str(scripts)] = "capture/scripts"
