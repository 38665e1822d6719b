"""`mob serve`: waitress with a worker inside, or gunicorn where there is Redis."""

import os
import signal
import socket
import sys

import click
from django.conf import settings
from waitress.server import create_server

from accounts.users import create_first_admin
from mob.startup import start_service
from pageseg.errors import InputError

_THREADS = 8


def serve(host: str, port: int, demo: bool, processes: int | None) -> None:
    listener = _listen(host, port)
    start_service(renders=settings.MOB_EMBEDDED_WORKER)
    if settings.MOB_EMBEDDED_WORKER and (processes or 1) > 1:
        raise InputError("Several processes share their work and rate limits through Redis. Set REDIS_URL.")
    # Mail is printed, and must show at once when the output is a file.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    if password := create_first_admin():
        click.echo(f"Log in as admin with the password {password} (shown only this once).")
    if demo:
        from mob.demo.demo_load import load_demo

        load_demo()
    greeting = f"MoB is at http://{host}:{listener.getsockname()[1]}/ with its data in {settings.MOB_DATA}"
    if settings.MOB_EMBEDDED_WORKER:
        _serve_in_this_process(listener, greeting)
    else:
        from mob.gunicorn_server import serve_in_processes

        serve_in_processes(listener, processes or min(4, os.cpu_count() or 1), greeting)


def _serve_in_this_process(listener: socket.socket, greeting: str) -> None:
    from mob.wsgi import application  # Importing it starts the worker, so the database must be ready.

    # Waitress takes twice the limit, so that a body just over it gets MoB's own clear refusal.
    server = create_server(
        application,
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=2 * settings.MOB_LIMITS.upload_bytes,
        connection_limit=500,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=not settings.MOB_PROXIES,
        ident="MoB",
    )
    click.echo(greeting)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
    # Python would wait for the running jobs. They are in the database, and the next start takes them up again.
    os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        raise InputError(f"Cannot listen on {host}:{port}: {reason}. Choose another --port or --host.") from error
