"""Where MoB's own files and its data lie."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries templates/, static/, extension/, locale/ and examples/ inside the package.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent


def data_folder() -> Path:
    return Path(os.environ.get("MOB_DATA") or user_data_path("mob")).expanduser().resolve()
