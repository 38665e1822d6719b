"""The Celery app. Every worker also asks for a sweep, at its start and every few seconds."""

import os
import threading
import time
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mob.settings")
# Commands check the settings themselves, once.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("mob")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()


@signals.worker_ready.connect
def _start_sweeping(**_: Any) -> None:
    threading.Thread(target=_sweep_forever, name="sweep", daemon=True).start()


def _sweep_forever() -> None:
    from repository.jobs.sweep import SWEEP_SECONDS
    from repository.jobs.tasks import request_sweep

    while True:
        request_sweep()
        time.sleep(SWEEP_SECONDS)
