"""Work that meets on PostgreSQL waits its turn, where locks in another order would end in a deadlock."""

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

pytestmark = [pytest.mark.services, pytest.mark.timeout(900)]

_MEETINGS = """
from concurrent.futures import ThreadPoolExecutor
from django.db import connection, transaction
from accounts.models import User
from repository.collection_deletion import erase_collection
from repository.locks import lock_collections
from accounts.locks import lock_person
from tests.support.server import wait_until
from tests.support.site import make_capture, open_collection
from webhooks.events import announce
from webhooks.job_events import RUN_FINISHED
from webhooks.models import Delivery, Webhook
from webhooks.webhook_write import add_webhook, locked

def is_in_the_way():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()

def between(first_lock, second_lock, work):
    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first_lock()
            other = pool.submit(work)
            wait_until(is_in_the_way)
            second_lock()
        return other.result()

owner = User.objects.get(username="owner")
for has_pages in (True, False):
    collection = open_collection("News")
    # As a crawl locks when it saves a step.
    webhook = between(
        lambda: lock_person(owner.pk),
        lambda: lock_collections(collection.pk),
        lambda: add_webhook(owner, "https://hooks.test/", ["run.finished"], collection.slug),
    )
    announce(RUN_FINISHED, make_capture(collection) if has_pages else collection, {})
    print(Webhook.objects.count(), Delivery.objects.count())
    # As a sender locks when it notes a try.
    between(lambda: locked(webhook), lambda: Delivery.objects.update(tries=1), lambda: erase_collection(collection.pk))
    print(Webhook.objects.count(), Delivery.objects.count())
"""


def test_a_webhook_is_added_during_a_crawl_and_its_collection_deleted_during_a_try(tmp_path):
    with Postgres() as postgres:
        site = Server(tmp_path, DATABASE_URL=postgres.url)
        site.mob("user", "add", "owner")
        assert site.python(_MEETINGS).splitlines() == ["1 1", "0 0"] * 2
