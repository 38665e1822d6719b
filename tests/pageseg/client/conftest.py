import pytest

from tests.support.evaluation import segmented_captures
from tests.support.loopback_site import inner_site, site  # noqa: F401
from tests.support.relay import no_pauses, relay  # noqa: F401


@pytest.fixture
def captures(collection, owner):
    """Four pages of three sites, whose ground truth is HALVES."""
    return segmented_captures(collection, [owner])


@pytest.fixture
def mob(relay, evaluator):  # noqa: F811
    return relay.client(evaluator)
