"""The account's own page, with its API tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import Token
from accounts.permissions import Action, requires, user_of
from accounts.tokens import issue_token


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": gettext_lazy("Name of the new token")}


@requires(Action.MANAGE_OWN_ACCOUNT)
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    user, secret = user_of(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret = issue_token(user, form.cleaned_data["name"])[1]
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    return render(request, "accounts/account.html", context)


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if user_of(request).tokens.filter(pk=token_id).delete()[0]:
        messages.success(request, _("The token is revoked."))
    else:
        messages.info(request, _("You have no such token. It may be revoked already."))
    return redirect("account")
