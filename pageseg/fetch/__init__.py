"""Reaching the network on somebody else's behalf. Every connection passes one guard."""

from pageseg.fetch.guard import FetchError, Guard, RefusedAddress, owner_guard

__all__ = ["FetchError", "Guard", "RefusedAddress", "owner_guard"]
