"""How allauth's social accounts behave on this site."""

import logging
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base.constants import AuthProcess
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lab_login.first_login import add_account
from pageseg.errors import InputError

_log = logging.getLogger(__name__)


class LabAdapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """allauth's own sign-up knows neither invitations nor mailboxes."""
        if sociallogin.is_existing or sociallogin.state.get("process") == AuthProcess.CONNECT:
            return
        try:
            add_account(sociallogin, sociallogin.state.get("data") or "")
        except InputError as error:
            raise ImmediateHttpResponse(turn_back(request, str(error), sociallogin.state.get("next"))) from error
        sociallogin.lookup()

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        state = (extra_context or {}).get("state") or {}
        code, next_url = request.GET.get("error"), state.get("next")
        if code == "access_denied":
            message = _("The login at %(lab)s was cancelled or refused. Try again, or ask its admin for access.")
        elif state or code:
            cause = exception or f"{code!r:.100}: {request.GET.get('error_description', '')!r:.300}"
            raise ImmediateHttpResponse(report_failure(request, cause, next_url))
        elif request.user.is_authenticated:
            # The back button, or a reload, after a login that worked.
            raise ImmediateHttpResponse(redirect(settings.LOGIN_REDIRECT_URL))
        else:
            message = _("The login at %(lab)s has expired, or was begun in another browser. Try again.")
        raise ImmediateHttpResponse(turn_back(request, message % {"lab": settings.MOB_OIDC_NAME}, next_url))

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("account")


def report_failure(request: HttpRequest, cause: Exception | str, next_url: str | None = None) -> HttpResponse:
    _log.error("The login at %s failed. Check the MOB_OIDC settings. %s", settings.MOB_OIDC_ISSUER, cause)
    message = _("%(lab)s did not answer as it should. Try again, or tell this site's operator, whose log says why.")
    return turn_back(request, message % {"lab": settings.MOB_OIDC_NAME}, next_url)


def turn_back(request: HttpRequest, message: str, next_url: str | None) -> HttpResponse:
    messages.error(request, message)
    if request.user.is_authenticated:
        return redirect("account")
    return redirect(reverse("account_login", query={"next": next_url} if next_url else None))
