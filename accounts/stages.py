"""The steps of a login. They stand apart from the adapters, which allauth loads before its stages can be imported."""

from allauth.account.stages import EmailVerificationStage
from django.http import HttpResponse


class ActivationStage(EmailVerificationStage):
    """Sign-up always asks for an address. A user without one was made by the operator, and has nothing to confirm."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        # allauth's pretended sign-up of a registered address has no user. It must stop here, or it ends in a 500.
        user = self.login.user
        return (None, True) if user and not getattr(user, "email", "") else super().handle()
