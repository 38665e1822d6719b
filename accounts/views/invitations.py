"""Admins make and revoke invitations."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.admission import SignUp, sign_up_mode
from accounts.invitations import invite, open_invitations, revoke
from accounts.models import new_invitation_code
from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError


class InvitationForm(forms.Form):
    code = forms.RegexField(r"^[0-9a-f]{32}\Z", required=False, initial=new_invitation_code, widget=forms.HiddenInput)
    note = forms.CharField(label=_("For whom"), max_length=100, required=False, help_text=_("Only admins see this."))
    places = forms.IntegerField(label=_("People who may use it"), min_value=1, max_value=10_000, initial=1)
    days = forms.IntegerField(label=_("Days until it expires"), min_value=1, max_value=365, initial=14)

    def clean_code(self) -> str:
        return self.cleaned_data["code"] or new_invitation_code()


@requires(Action.MANAGE_PEOPLE)
@never_cache
def invitations(request: HttpRequest) -> HttpResponse:
    form, is_needed = InvitationForm(request.POST or None), sign_up_mode() == SignUp.INVITATION
    if form.is_valid():
        if not is_needed:
            raise InputError(
                _("Sign-up here is not by invitation. For that, the operator sets MOB_SIGN_UP=invitation.")
            )
        invite(user_of(request), **form.cleaned_data)
        messages.success(request, _("The invitation is made. Copy its link, and send it."))
        return redirect("invitations")
    listed = [
        (each, request.build_absolute_uri(each.get_absolute_url())) for each in open_invitations().order_by("-pk")
    ]
    return render(request, "accounts/invitations.html", {"form": form, "invitations": listed, "is_needed": is_needed})


@requires(Action.MANAGE_PEOPLE)
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    if revoke(user_of(request), invitation_id):
        messages.success(request, _("The invitation is revoked."))
    else:
        messages.info(request, _("The invitation was used up or revoked already."))
    return redirect("invitations")
