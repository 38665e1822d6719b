"""The threads that send what is due. They take no worker from any queue, and need no message."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.db.models import Min
from django.utils import timezone

from jobs.quick_look import quick_look
from jobs.sweep import SWEEP_SECONDS
from webhooks.admission import admit_some
from webhooks.delivery_try import due_deliveries, try_delivery
from webhooks.models import Delivery

logger = logging.getLogger(__name__)

MOST_SENDERS = 8
"""In one process. A person's webhooks share one, so that theirs cannot hold up another's."""
TURN_SECONDS = 5
KEPT = timedelta(days=7)

_SECONDS_BETWEEN_EXPIRIES = 600
_BATCH = 500

_any_waiting = quick_look(Delivery.objects.filter(due_at__isnull=False))


class Senders:
    def __init__(self) -> None:
        self.threads: dict[int, threading.Thread] = {}
        """By the person whom each serves."""

    def sweep(self) -> None:
        """Starts a sender for each person with something due, while there is room. It waits for none of them."""
        end = time.monotonic() + SWEEP_SECONDS
        while admit_some() and time.monotonic() < end:
            pass
        self.threads = {owner: thread for owner, thread in self.threads.items() if thread.is_alive()}
        waiting = [owner for owner in _owners_in_turn() if owner not in self.threads]
        for owner in waiting[: MOST_SENDERS - len(self.threads)]:
            self.threads[owner] = threading.Thread(target=_in_thread, args=[owner], name="webhook", daemon=True)
            self.threads[owner].start()


def start_sending() -> None:
    def sweep_forever() -> None:
        senders, next_expiry = Senders(), 0.0
        while True:
            time.sleep(SWEEP_SECONDS)
            close_old_connections()
            _logging_faults(senders.sweep)
            if time.monotonic() >= next_expiry:
                next_expiry = time.monotonic() + _SECONDS_BETWEEN_EXPIRIES
                _logging_faults(forget_old_deliveries)

    threading.Thread(target=sweep_forever, name="webhooks", daemon=True).start()


def send_due() -> None:
    """Here and now, one person after another."""
    while admit_some():
        pass
    while owners := _owners_in_turn():
        for owner in owners:
            _take_turn(owner)


def forget_old_deliveries() -> None:
    old = Delivery.objects.filter(created_at__lt=timezone.now() - KEPT)
    while ids := list(old.values_list("pk", flat=True)[:_BATCH]):
        Delivery.objects.filter(pk__in=ids).delete()


def _owners_in_turn() -> list[int]:
    if not _any_waiting():
        return []
    owners = due_deliveries().values_list("webhook__owner").annotate(free_since=Min("webhook__free_at"))
    return [owner for owner, _since in owners.order_by("free_since")]


def _take_turn(owner_id: int) -> None:
    """A try sends its webhook to the back, so the person's webhooks alternate."""
    end = time.monotonic() + TURN_SECONDS
    while time.monotonic() < end:
        theirs = due_deliveries().filter(webhook__owner=owner_id).order_by("webhook__free_at", "due_at", "pk")
        # Sorting whole rows would read every body.
        if (first := theirs.values_list("pk", flat=True).first()) is None:
            return
        for delivery in theirs.filter(pk=first):
            try_delivery(delivery)


def _in_thread(owner_id: int) -> None:
    _logging_faults(lambda: _take_turn(owner_id))
    connection.close()


def _logging_faults(work: Callable[[], None]) -> None:
    try:
        work()
    except (OperationalError, InterfaceError) as error:
        logger.warning("Webhooks wait, as the database cannot be used (%s).", str(error).strip())
    except Exception:
        logger.exception("Sending webhooks failed")
