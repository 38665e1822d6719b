import pytest

from tests.support.server import PASSWORD, Server

pytestmark = [pytest.mark.browser, pytest.mark.slow]
_INVITE = """
from datetime import timedelta
from django.utils import timezone
from accounts.models import Invitation
print(Invitation.objects.create(places=1, expires_at=timezone.now() + timedelta(days=1)).get_absolute_url())
"""


def test_sign_up_asks_for_an_invitation_where_the_site_needs_one(launch, tmp_path):
    with Server(tmp_path, MOB_SIGN_UP="invitation") as server, launch("chromium-1", server) as person:
        link = server.url + server.python(_INVITE).strip()
        popup = person.click_toolbar()
        popup.press("Sign up")
        popup.submit(username="ada", email="ada@example.org", password=PASSWORD)
        popup.shows("Paste the link that you were sent")
        popup.submit(invitation="mistyped")
        popup.shows("This invitation is used up")
        popup.submit(invitation=link)
        popup.shows("Follow the link that was sent to ada@example.org")
