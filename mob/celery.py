"""The Celery app."""

import os
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mob.settings")
# Commands check the settings themselves, once.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("mob")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()


@signals.task_prerun.connect
def _replace_broken_connections(**_: Any) -> None:
    close_old_connections()


@signals.setup_logging.connect
def _keep_the_logging_of_the_settings(**_: Any) -> None:
    """Celery sets up logging of its own unless this signal has a receiver."""
