"""allauth's password forms, with an offer to revoke the API tokens. The adapter acts on it."""

from allauth.account.forms import ChangePasswordForm, ResetPasswordKeyForm, SetPasswordForm
from django import forms
from django.utils.translation import gettext_lazy as _


def _offer(*, is_ticked: bool) -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Also revoke all my API tokens"),
        help_text=_("Do so if somebody else may have used your account. Your programs then need new tokens."),
        required=False,
        initial=is_ticked,
    )


class ResetForm(ResetPasswordKeyForm):
    revoke_tokens = _offer(is_ticked=True)


class ChangeForm(ChangePasswordForm):
    revoke_tokens = _offer(is_ticked=False)


class SetForm(SetPasswordForm):
    revoke_tokens = _offer(is_ticked=False)
