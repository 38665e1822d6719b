from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base.constants import AuthProcess
from allauth.socialaccount.providers.openid_connect import views as allauth_views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from requests import RequestException

from accounts import invitations
from accounts.lab_login import links
from accounts.lab_login.adapter import report_failure
from accounts.permissions import Action, requires, user_of

# allauth lets these through where the provider is down, or its discovery document is something else.
_PROVIDER_FAULTS = (RequestException, KeyError)


@never_cache
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Answers with a page that leads on, because the site's policy lets no form end at another host."""
    if request.method != "POST":
        return redirect("account_login")
    next_url = get_next_redirect_url(request)
    # A stale login page must not connect somebody's identity to whoever has logged in since.
    is_connect = request.user.is_authenticated and "connect" in request.POST
    process = AuthProcess.CONNECT if is_connect else AuthProcess.LOGIN
    codes = (invitations.code_in(text) for text in (request.POST.get("invitation", ""), next_url or ""))
    invitation = next((code for code in codes if code and invitations.admits(code)), "")
    try:
        onward = get_adapter().get_provider(request, provider_id).redirect(request, process, next_url, invitation)
    except _PROVIDER_FAULTS as error:
        return report_failure(request, error, next_url)
    response = render(request, "lab_login/onward.html", {"address": onward["Location"]})
    response["Refresh"] = f"0; url={onward['Location']}"
    return response


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = allauth_views.callback(request, provider_id)
    except _PROVIDER_FAULTS as error:
        return report_failure(request, error)
    return response


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def disconnect(request: HttpRequest) -> HttpResponse:
    links.disconnect(user_of(request))
    messages.success(request, _("It is disconnected. Log in with your password from now on."))
    return redirect("account")
