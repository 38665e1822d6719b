import pytest

from tests.support.evaluation import segmented_captures


@pytest.fixture
def captures(collection, owner, teammate):
    """Four pages of three sites, on which two people agree."""
    return segmented_captures(collection, [owner, teammate])
