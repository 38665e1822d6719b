"""Loading Django. A module that imports a model can be imported only after this."""

import django
from django.conf import settings

import mob.celery  # noqa: F401 (names the settings, and binds the tasks to MoB's broker)


def load_django() -> None:
    """Writes nothing, so that a command's --help leaves no data folder."""
    django.setup()


def configure_django() -> None:
    """Also makes the data folder and its key."""
    load_django()
    settings.MOB_DATA.mkdir(parents=True, exist_ok=True)
    settings.SECRET_KEY = str(settings.SECRET_KEY)
