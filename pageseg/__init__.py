"""Web page segmentation as a library: no Django, no database. Its public names are those of `pageseg.public`."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pageseg.public import *  # noqa: F403
else:
    # The names load on first use, so that a command which needs one module does not wait for all of them.
    def __getattr__(name: str) -> Any:
        is_own = name == "__all__" or (name.isidentifier() and not name.startswith("_"))
        if is_own and importlib.util.find_spec(f"pageseg.{name}") is None:
            public = importlib.import_module("pageseg.public")
            if name in ("__all__", *public.__all__):
                return getattr(public, name)
        raise AttributeError(f"module 'pageseg' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
