"""The known instances that a form holds from before. A browser never fills a file's field again."""

import base64
import zlib
from dataclasses import dataclass

from extraction.acquisition.acquisition_setup import MAX_KNOWN_BYTES

EARLIER = "earlier"
"""Stands in the form for those of the acquisition that is edited."""

_SHOWN = 20_000


@dataclass(frozen=True)
class KeptKnown:
    content: bytes
    is_earlier: bool = False

    @classmethod
    def unpack(cls, packed: str) -> "KeptKnown | None":
        """None for what `packed` never gave."""
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(base64.urlsafe_b64decode(packed), MAX_KNOWN_BYTES + 1)
        except (ValueError, zlib.error):
            return None
        return cls(content) if unpacker.eof else None

    @property
    def packed(self) -> str:
        """A file that came with a refused form travels in the form, so the server stores nothing of it."""
        return EARLIER if self.is_earlier else base64.urlsafe_b64encode(zlib.compress(self.content, 3)).decode()

    @property
    def opening(self) -> str:
        return self.content[:_SHOWN].decode(errors="ignore")

    @property
    def is_cut(self) -> bool:
        return len(self.content) > _SHOWN
