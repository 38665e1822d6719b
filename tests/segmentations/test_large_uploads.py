from types import SimpleNamespace

import pytest

from segmentations import large_uploads


@pytest.mark.parametrize(
    ("blocks", "vendor", "in_transaction", "takes_turns"),
    [
        (501, "sqlite", False, True),
        (500, "sqlite", False, False),
        (501, "postgresql", False, False),
        (501, "sqlite", True, False),
    ],
)
def test_only_large_uploads_to_sqlite_take_turns(monkeypatch, blocks, vendor, in_transaction, takes_turns):
    monkeypatch.setattr(large_uploads, "connection", SimpleNamespace(vendor=vendor, in_atomic_block=in_transaction))
    with large_uploads.leaving_a_gap(blocks):
        assert large_uploads._turn.locked() == takes_turns
    with pytest.raises(ValueError, match="refused"), large_uploads.leaving_a_gap(blocks):
        raise ValueError("refused")
    assert not large_uploads._turn.locked()
