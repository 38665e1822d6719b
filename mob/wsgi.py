"""The WSGI application. Without Redis it carries its own worker."""

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from mob.django_load import configure_django

configure_django()
application = WSGIHandler()

if settings.MOB_EMBEDDED_WORKER:
    from mob.embedded import start_embedded_worker

    start_embedded_worker()
