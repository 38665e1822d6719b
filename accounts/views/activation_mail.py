"""The page after a sign-up, where a person corrects their address or asks for the mail again."""

from allauth.account.internal.stagekit import get_pending_stage
from allauth.account.utils import perform_login
from allauth.core import ratelimit
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.admission import ensure_admitted
from accounts.unactivated_account import correct_address, waiting_accounts


class AddressForm(forms.Form):
    email = forms.EmailField(label=gettext_lazy("Email address"), max_length=254, validators=[ensure_admitted])


@never_cache
def activation_mail(request: HttpRequest) -> HttpResponse:
    """The session knows the account for some minutes after its password was given, at sign-up or at a login."""
    stage = get_pending_stage(request)
    user = waiting_accounts().filter(pk=stage.login.user.pk).first() if stage and stage.login.user else None
    if stage is None or user is None:
        return render(request, "accounts/activation_mail.html")
    form = AddressForm(request.POST or None, initial={"email": user.email})
    if form.is_valid():
        if not ratelimit.consume(request, action="manage_email", user=user):
            form.add_error(None, _("Too many mails were asked for. Look in your spam folder, or try again later."))
        else:
            correct_address(user, form.cleaned_data["email"])
            return perform_login(request, user, redirect_url=stage.login.redirect_url, signup=True)
    return render(request, "accounts/activation_mail.html", {"form": form, "waiting": user})
