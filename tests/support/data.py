import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED_DATA = Path(os.environ.get("MOB_SHARED_DATA", ROOT.parent / "shared" / "data"))


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real pages and golden results, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the evaluation data is absent: set MOB_SHARED_DATA to its folder")
    return SHARED_DATA
