"""The greatest sizes that MoB accepts."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    blocks: int = 5_000
    width: int = 10_000
    height: int = 100_000
    nodes: int = 200_000
    upload_bytes: int = 100 * 1024 * 1024


DEFAULT_LIMITS = Limits()
