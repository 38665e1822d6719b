"""Sending Celery messages. One that cannot be sent is no fault, because the sweep finds its work."""

import logging
import threading
import time
from typing import Any

from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 2
_embedded_worker = threading.Event()
_paused_until = 0.0


def announce_embedded_worker() -> None:
    _embedded_worker.set()


def send(task: Any, *arguments: object, **options: Any) -> None:
    global _paused_until
    # A command beside an embedded server has no worker to hear it.
    if (settings.MOB_EMBEDDED_WORKER and not _embedded_worker.is_set()) or time.monotonic() < _paused_until:
        return
    try:
        task.apply_async(arguments, retry=False, **options)
    except OperationalError as error:
        # Requests must not each wait for a dead broker.
        _paused_until = time.monotonic() + _PAUSE_SECONDS
        logger.warning("The broker is unreachable (%s). The work waits in the database.", error)


def send_on_commit(task: Any, *arguments: object, **options: Any) -> None:
    transaction.on_commit(lambda: send(task, *arguments, **options), robust=True)
