"""The counters of rate limits: in Redis for all processes, and in each process's memory while Redis is down."""

import logging
import ssl
import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 2
_paused_until = 0.0


def _with_stand_in(operation: str) -> Any:
    def call(self: "SharedCache", *arguments: Any, **options: Any) -> Any:
        global _paused_until
        if time.monotonic() >= _paused_until:
            try:
                return getattr(RedisCache, operation)(self, *arguments, **options)
            except RedisError as error:
                # Requests must not each wait for a dead server.
                _paused_until = time.monotonic() + _PAUSE_SECONDS
                logger.warning("Redis is unreachable (%s). Rate limits hold for each process alone.", error)
        return getattr(self.stand_in, operation)(*arguments, **options)

    return call


class SharedCache(RedisCache):
    stand_in = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _with_stand_in("add")
    get = _with_stand_in("get")
    set = _with_stand_in("set")
    touch = _with_stand_in("touch")
    delete = _with_stand_in("delete")
    has_key = _with_stand_in("has_key")
    incr = _with_stand_in("incr")
    get_many = _with_stand_in("get_many")
    set_many = _with_stand_in("set_many")
    delete_many = _with_stand_in("delete_many")

    def is_reachable(self) -> bool:
        return self._probe() is None

    def certificate_fault(self) -> str:
        """Why the server's certificate is not trusted. Empty if it is, or if the server does not answer."""
        error: BaseException | None = self._probe()
        while error:
            if isinstance(error, ssl.SSLCertVerificationError):
                return error.verify_message.rstrip(".")
            error = error.__context__
        return ""

    def _probe(self) -> RedisError | None:
        try:
            super().has_key("probe")
        except RedisError as error:
            return error
        return None
