"""Wires MoB together: settings, URLs, Celery, the embedded server and the `mob` command."""
