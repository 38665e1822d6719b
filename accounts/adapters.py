"""How django-allauth behaves on this site."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.permissions import user_of
from accounts.tokens import issue_session_token


class AccountAdapter(DefaultAccountAdapter):
    def get_login_stages(self) -> list[str]:
        return ["accounts.stages.ActivationStage"]

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth's pages go on to say that it was sent, so they must also say where to."""
        super().send_mail(template_prefix, email, context)
        if not settings.EMAIL_URL and not hasattr(self.request.allauth, "headless"):
            notice = _("This site has no mail server, so the mail is printed on the server's console. Ask an admin.")
            messages.warning(self.request, notice)


class ApiTokenStrategy(SessionTokenStrategy):
    """A login through the headless API also answers with `meta.access_token`, a token for MoB's API."""

    def create_access_token(self, request: HttpRequest) -> str:
        return issue_session_token(request, user_of(request))
