"""The build's hook: compiles the translations, and puts the site's files inside the wheel's package."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ASSETS = {
    **{name: f"mob/_assets/{name}" for name in ("templates", "static", "extension", "locale", "examples")},
    # The library captures pages without the site, so it carries the scripts that run in them.
    "static/capture": "pageseg/capture/scripts",
}


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        for catalogue in root.glob("locale/**/LC_MESSAGES/*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        if version != "editable":
            build_data["force_include"].update({str(root / name): place for name, place in ASSETS.items()})
