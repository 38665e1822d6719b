"""Which queues have a living worker."""

from collections.abc import Iterable

from django.core.cache import cache

_REMEMBERED_SECONDS = 30


def attend(queues: Iterable[str]) -> None:
    for queue in queues:
        cache.set(f"worker:{queue}", 1, _REMEMBERED_SECONDS)


def is_attended(queue: str) -> bool:
    return bool(cache.get(f"worker:{queue}"))
