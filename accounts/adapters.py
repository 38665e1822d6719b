"""How django-allauth behaves on this site."""

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.stages import EmailVerificationStage
from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.http import HttpRequest, HttpResponse

from accounts.permissions import user_of
from accounts.tokens import issue_session_token


class ActivationStage(EmailVerificationStage):
    """Sign-up always asks for an address. A user without one was made by the operator, and has nothing to confirm."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        return super().handle() if getattr(self.login.user, "email", "") else (None, True)


class AccountAdapter(DefaultAccountAdapter):
    def get_login_stages(self) -> list[str]:
        return ["accounts.adapters.ActivationStage"]


class ApiTokenStrategy(SessionTokenStrategy):
    """A login through the headless API also answers with `meta.access_token`, a token for MoB's API."""

    def create_access_token(self, request: HttpRequest) -> str:
        return issue_session_token(request, user_of(request))
