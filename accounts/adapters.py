"""How django-allauth behaves on this site."""

import json
from contextlib import suppress
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url, perform_login, setup_user_email
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.headless.base.response import AuthenticationResponse
from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import invitations
from accounts.admission import ensure_admitted
from accounts.locks import lock_person
from accounts.mailboxes import closed_mailbox_message, deleted_holders, mailbox_of, may_confirm, rival_of
from accounts.models import User
from accounts.permissions import user_of
from accounts.tokens import issue_session_token
from accounts.unactivated_account import begun_sign_up, correct_address
from accounts.users import set_password
from pageseg.errors import InputError

_UNKNOWN_ACCOUNT = "account/email/unknown_account"
_ROUTES_FOR_ANY_ADDRESS = ("account_reset_password", "request_password_reset", "openid_connect_callback")


class AccountAdapter(DefaultAccountAdapter):
    def get_login_stages(self) -> list[str]:
        return ["accounts.stages.ActivationStage"]

    def clean_email(self, email: str) -> str:
        """An account from before the list of domains can still reset its password. A lab's login checks later."""
        if self.request.resolver_match.url_name not in _ROUTES_FOR_ANY_ADDRESS:
            ensure_admitted(email)
        return email

    def save_user(
        self, request: HttpRequest, user: AbstractBaseUser, form: forms.BaseForm, commit: bool = True
    ) -> NoReturn:
        """Stores the account with its address and its place of the invitation, and answers the sign-up.

        allauth would add the address after the commit, and a second click in between would find half an account.
        Another sign-up may have taken the name, or the invitation's last place, since the form was checked.
        """
        if begun := getattr(form, "begun", None):
            self._resume_sign_up(begun, form)
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
                setup_user_email(request, user, [])
                if code := form.cleaned_data.get("invitation"):
                    invitations.use(code)
        except IntegrityError:
            self._resume_double_click(form)
            self._refuse(self.validation_error("username_taken"))
        except ValidationError as error:
            self._refuse(error)
        self._answer_sign_up(user)

    def respond_email_verification_sent(self, request: HttpRequest, user: AbstractBaseUser | None) -> HttpResponse:
        return redirect("activation-mail")

    def should_send_confirmation_mail(self, request: HttpRequest, email_address: EmailAddress, signup: bool) -> bool:
        """The pause between mails is by address, so a stranger's claim could hold back the owner's mail for ever.

        A few sign-ups with one mailbox skip the pause, and no more, so that nobody can flood it.
        """
        if signup and ratelimit.consume(request, action="signup_mail", key=mailbox_of(email_address.email)):
            ratelimit.clear(request, action="confirm_email", key=email_address.email)
        elif signup and not self._is_headless:
            messages.warning(request, _("Too many mails were asked for. Look in your spam folder, or try again later."))
        return True

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Only the mailbox learns that it has an account."""
        address = emailconfirmation.email_address
        if rival := rival_of(address):
            self.send_account_already_exists_mail(rival.email)
        elif deleted_holders(address.email).exists():
            details = {"name": address.user.username, "refusal": closed_mailbox_message()}
            self.send_mail("account/email/closed_mailbox", address.email, details)
        else:
            super().send_confirmation_mail(request, emailconfirmation, signup)

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        lock_person(email_address.user_id)
        if not EmailAddress.objects.filter(pk=email_address.pk).exists():
            message = _("This account's address has been corrected. Follow the link in the newer mail.")
            self._refuse(ValidationError(message, "invalid_or_expired_key"))
        if not may_confirm(email_address):
            message = _("This mailbox has an account already. Log in with that one, or reset its password.")
            self._refuse(ValidationError(message, "email_taken"))
        if deleted_holders(email_address.email).exists():
            self._refuse(ValidationError(closed_mailbox_message(), "email_taken"))
        return bool(super().confirm_email(request, email_address))

    def set_password(self, user: AbstractBaseUser, password: str) -> None:
        assert isinstance(user, User)
        sent = json.loads(self.request.body) if self._is_headless else self.request.POST
        revokes = forms.BooleanField(required=False).to_python(sent.get("revoke_tokens"))
        count = set_password(user, password, revoke_tokens=revokes)
        if count and not self._is_headless:
            notice = ngettext("%(count)d token is revoked.", "%(count)d tokens are revoked.", count)
            messages.success(self.request, notice % {"count": count})

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """allauth's pages go on to say that it was sent, so they must also say where to."""
        if template_prefix == _UNKNOWN_ACCOUNT and (holder := rival_of(EmailAddress(email=email))):
            # It would invite a sign-up that this mailbox is refused. Only the account's own spelling is told.
            self.send_account_already_exists_mail(holder.email)
            return
        super().send_mail(template_prefix, email, context)
        if not settings.EMAIL_URL and not self._is_headless:
            notice = _("This site has no mail server, so the mail is printed on the server's console. Ask an admin.")
            messages.warning(self.request, notice)

    @property
    def _is_headless(self) -> bool:
        return hasattr(self.request.allauth, "headless")

    def _resume_sign_up(self, user: User, form: forms.BaseForm) -> NoReturn:
        correct_address(user, form.cleaned_data["email"])
        self._answer_sign_up(user)

    def _answer_sign_up(self, user: AbstractBaseUser) -> NoReturn:
        response = perform_login(self.request, user, redirect_url=get_next_redirect_url(self.request), signup=True)
        raise ImmediateHttpResponse(AuthenticationResponse(self.request) if self._is_headless else response)

    def _resume_double_click(self, form: forms.BaseForm) -> None:
        with suppress(ValidationError):
            if begun := begun_sign_up(self.request, form.cleaned_data):
                self._resume_sign_up(begun, form)

    def _refuse(self, error: ValidationError) -> NoReturn:
        """For a refusal that comes after the form has been accepted."""
        if not self._is_headless:
            raise InputError(error.messages[0])
        answer = {"status": 400, "errors": [{"code": error.code, "message": error.messages[0]}]}
        raise ImmediateHttpResponse(JsonResponse(answer, status=400))


class ApiTokenStrategy(SessionTokenStrategy):
    """A login through the headless API also answers with `meta.access_token`, a token for MoB's API."""

    def create_access_token(self, request: HttpRequest) -> str:
        return issue_session_token(request, user_of(request))
