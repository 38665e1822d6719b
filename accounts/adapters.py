"""How django-allauth behaves on this site."""

from allauth.account.adapter import DefaultAccountAdapter
from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.http import HttpRequest

from accounts.permissions import user_of
from accounts.tokens import issue_session_token


class AccountAdapter(DefaultAccountAdapter):
    def get_login_stages(self) -> list[str]:
        return ["accounts.stages.ActivationStage"]


class ApiTokenStrategy(SessionTokenStrategy):
    """A login through the headless API also answers with `meta.access_token`, a token for MoB's API."""

    def create_access_token(self, request: HttpRequest) -> str:
        return issue_session_token(request, user_of(request))
