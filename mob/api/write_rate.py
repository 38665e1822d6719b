"""The limit on how often one person may write through the API."""

import time

from django.conf import settings
from django.core.cache import cache
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle


class WriteThrottle(BaseThrottle):
    """One counter a minute. DRF's own throttles rewrite a list of every recent request each time."""

    def allow_request(self, request: Request, view: object) -> bool:
        if request.method in SAFE_METHODS:
            return True
        key = f"writes:{request.user.pk or self.get_ident(request)}:{int(time.time() // 60)}"
        try:
            count = 1 if cache.add(key, 1, timeout=120) else cache.incr(key)
        except ValueError:
            # The counter was evicted between the two calls.
            count = 1
        return count <= settings.MOB_UPLOADS_PER_MINUTE

    def wait(self) -> float:
        return 60 - time.time() % 60
