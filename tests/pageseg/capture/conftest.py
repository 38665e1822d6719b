import io

import numpy as np
import pytest
from PIL import Image

from pageseg.fetch import Guard
from pageseg.sources import Browser, CaptureOptions, snapshot_of
from tests.support.loopback_site import inner_site, public_guard, public_host, site

__all__ = ["inner_site", "public_guard", "public_host", "site"]


@pytest.fixture(scope="module")
def capturer():
    with Browser() as browser:
        yield browser


@pytest.fixture
def capture(capturer):
    def run(source, **options):
        options = CaptureOptions(**{"guard": Guard(allowed_networks=("127.0.0.1",)), "timeout": 90, **options})
        return snapshot_of(source, options, capturer)

    return run


@pytest.fixture
def pixels():
    return lambda png: np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


@pytest.fixture
def texts():
    return lambda snapshot: [node.text for node in snapshot.layout.nodes if node.is_text]


@pytest.fixture
def replay(capture, tmp_path):
    def run(snapshot, **options):
        (tmp_path / "replayed.warc.gz").write_bytes(snapshot.warc)
        return capture(tmp_path / "replayed.warc.gz", **options)

    return run
