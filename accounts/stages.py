"""The steps of a login. They stand apart from the adapters, which allauth loads before its stages can be imported."""

from allauth.account.stages import EmailVerificationStage
from django.http import HttpResponse


class ActivationStage(EmailVerificationStage):
    """Sign-up always asks for an address. A user without one was made by the operator, and has nothing to confirm."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        return super().handle() if getattr(self.login.user, "email", "") else (None, True)
