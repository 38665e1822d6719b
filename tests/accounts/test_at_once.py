"""Sign-ups and confirmations that arrive at once, with either database."""

from contextlib import ExitStack

import pytest

from tests.support.server import Server
from tests.support.services import Postgres

# Each pair of requests is held where both have looked and neither has written.
_RACES = """
import threading, time
from concurrent.futures import ThreadPoolExecutor
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.db.models.signals import pre_save
from accounts import invitations, mailboxes
from accounts.models import Invitation, User
from tests.support.sign_up import call, sign_up
settings.ALLOWED_HOSTS, settings.EMAIL_BACKEND = ["testserver"], "django.core.mail.backends.dummy.EmailBackend"

def statuses(request, arguments):
    return sorted(answer.status_code for answer in ThreadPoolExecutor(2).map(request, arguments))

def held(function, wait):
    return lambda argument: (function(argument), wait())[0]

mailboxes.rival_of = held(mailboxes.rival_of, lambda: time.sleep(0.5))
for first, second in (("ann@example.org", "ann+2@example.org"), ("bob@example.org", "bob@example.org")):
    sign_up("api", first, first), sign_up("api", "other-" + first, second)
    waiting = EmailAddress.objects.filter(email__in=[first, second])
    keys = [EmailConfirmationHMAC(address).key for address in waiting]
    print(statuses(lambda key: call("email/verify", {"key": key}), keys), waiting.filter(verified=True).count())

settings.MOB_SIGN_UP = "invitation"
invitations.admits = held(invitations.admits, threading.Barrier(2, timeout=30).wait)
# The slower click arrives while the faster has stored the account, and not yet its address.
pre_save.connect(lambda **_: time.sleep(1), EmailAddress, weak=False)
for names, places in ((("one", "two"), 1), (("same", "same"), 2)):
    code = invitations.invite(None, code=names[0], note="", places=places, days=1).code
    answers = statuses(lambda name: sign_up("api", name, name + "@example.org", invitation=code), names)
    print(answers, User.objects.filter(username__in=names).count(), [each.places for each in Invitation.objects.all()])
"""


@pytest.mark.parametrize(
    "database",
    [pytest.param("sqlite", marks=pytest.mark.slow), pytest.param("postgresql", marks=pytest.mark.services)],
)
def test_one_of_two_gets_the_mailbox_the_last_place_or_the_name(tmp_path, database):
    with ExitStack() as running:
        variables = {"DATABASE_URL": running.enter_context(Postgres()).url} if database == "postgresql" else {}
        printed = running.enter_context(Server(tmp_path, **variables)).python(_RACES)
    assert printed.splitlines() == ["[400, 401] 1", "[400, 401] 1", "[400, 401] 1 []", "[401, 401] 1 [1]"]
