"""Serving in several processes."""

import gc
import logging
import os
import shutil
import socket
import tempfile
from typing import Any

import click
from django.db import connections
from django.urls import reverse
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from extraction.search.index_watch import start_watching
from mob.lifeline import Lifeline
from mob.presence import start_beating

_THREADS = 4


class _SharedLog(Logger):
    """Gunicorn's messages go the way of all others."""

    loglevel = logging.WARNING

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True


class _Gunicorn(BaseApplication):
    def __init__(self, **options: Any) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from mob.wsgi import application

        # Loads every view once, for all processes.
        reverse("home")
        # Processes must not share a connection.
        connections.close_all()
        # What is loaded by now stays. Searching it for garbage would pause a request now and then.
        gc.freeze()
        return application


def serve_in_processes(listener: socket.socket, processes: int, greeting: str) -> None:
    # The processes add up their metrics through files. The library reads this variable when it is first imported.
    counters = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="mob-metrics-")
    lifeline = Lifeline()

    def start_child(_arbiter: object, _worker: object) -> None:
        lifeline.hold()
        start_beating()
        start_watching()

    _Gunicorn(
        bind=f"fd://{listener.detach()}",
        workers=processes,
        worker_class="gthread",
        threads=_THREADS,
        preload_app=True,
        timeout=120,
        graceful_timeout=8,
        # Longer than a proxy keeps an idle connection, or it would send a request into one that is closing.
        keepalive=130,
        limit_request_line=8190,
        # MOB_PROXIES says whose headers to trust.
        forwarded_allow_ips="",
        control_socket_disable=True,
        logger_class=_SharedLog,
        post_fork=start_child,
        when_ready=lambda _arbiter: click.echo(greeting),
        on_exit=lambda _arbiter: shutil.rmtree(counters, ignore_errors=True),
    ).run()
