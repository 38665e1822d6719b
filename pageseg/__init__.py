"""Web page segmentation as a library: no Django, no database. Its public names are those of `pageseg.public`."""

import ast
import functools
import importlib
import importlib.resources
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pageseg.public import *  # noqa: F403
else:
    # Each name loads its own module on first use, so that a program which needs one does not wait for all of them.
    @functools.cache
    def _modules() -> dict[str, str]:
        public = ast.parse(importlib.resources.files(__name__).joinpath("public.py").read_bytes())
        imports = (each for each in public.body if isinstance(each, ast.ImportFrom))
        return {alias.name: each.module for each in imports for alias in each.names}

    def __getattr__(name: str) -> Any:
        if name == "__all__":
            return __dir__()
        if name not in _modules():
            raise AttributeError(f"module 'pageseg' has no attribute {name!r}")
        return getattr(importlib.import_module(_modules()[name]), name)

    def __dir__() -> list[str]:
        return sorted(_modules())
