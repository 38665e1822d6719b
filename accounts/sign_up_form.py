"""The base of allauth's sign-up, on the site and in its headless API. It may not import allauth's forms."""

from typing import Any

from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import invitations
from accounts.admission import SignUp, domains_rule, sign_up_mode
from accounts.models import User
from accounts.unactivated_account import begun_sign_up


class AdmissionForm(forms.Form):
    begun: User | None = None
    """The waiting account whose name and password were given: the person signs up again, to correct the address."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if sign_up_mode() == SignUp.DOMAINS:
            self.fields["email"].help_text = domains_rule()
        elif sign_up_mode() == SignUp.INVITATION:
            needed = invitations.needed_message()
            self.fields["invitation"] = forms.CharField(
                label=_("Invitation"), max_length=500, help_text=needed, error_messages={"required": needed}
            )
            if not self.is_bound:
                self._take_invitation_from(context.request)

    def clean_invitation(self) -> str:
        code = invitations.code_in(self.cleaned_data["invitation"])
        if not invitations.admits(code):
            raise invitations.refusal()
        return code

    def clean(self) -> dict[str, Any]:
        # A known address makes a waiting account too, and only its mail differs. Otherwise the user name's staying
        # free would tell that the address is known, and an unconfirmed claim would keep the mailbox's owner out.
        self.account_already_exists = False
        # A first click may take the invitation's last place after the second has found the name free.
        if self.has_error("username", "username_taken") or self.has_error("invitation", "invalid_invitation"):
            self._resume_if_begun()
        return self.cleaned_data

    def signup(self, request: HttpRequest, user: User) -> None:
        """allauth demands it. The adapter takes the invitation, in one transaction with the account."""

    def _resume_if_begun(self) -> None:
        """Their own account has the name, and holds its place of the invitation."""
        name = str(self["username"].data).strip()
        self.begun = begun_sign_up(context.request, {**self.cleaned_data, "username": name})
        if self.begun:
            self.cleaned_data["username"] = self.begun.username
            self.errors.pop("username", None)
            self.errors.pop("invitation", None)

    def _take_invitation_from(self, request: HttpRequest) -> None:
        """It is in the link, or in that of the campaign to which the person goes next."""
        field = self.fields["invitation"]
        code = invitations.code_in(request.GET.get("invitation") or request.GET.get("next", ""))
        if code and invitations.admits(code):
            field.initial, field.widget = code, forms.HiddenInput()
        elif request.GET.get("invitation"):
            remedy = _("If you signed up with it and got no mail, log in to correct your address.")
            field.help_text = f"{invitations.refusal().message} {remedy}"
