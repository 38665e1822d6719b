"""Who may sign up: anybody, those with an invitation, or those with an address at a listed domain."""

from enum import StrEnum

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.mailboxes import domain_of


class SignUp(StrEnum):
    OPEN = "open"
    INVITATION = "invitation"
    DOMAINS = "domains"


def sign_up_mode() -> SignUp:
    """A misspelt setting does not open the site."""
    return SignUp(settings.MOB_SIGN_UP) if settings.MOB_SIGN_UP in list(SignUp) else SignUp.INVITATION


def admitted_domains() -> list[str]:
    return [domain_of(domain) for domain in settings.MOB_SIGN_UP_DOMAINS]


def domains_rule() -> str:
    domains = ", ".join(settings.MOB_SIGN_UP_DOMAINS)
    return _("This site takes only addresses at: %(domains)s.") % {"domains": domains}


def ensure_admitted(address: str) -> None:
    """For a new address, at sign-up or later."""
    if not domain_of(address).isascii():
        raise ValidationError(_("No mail can be sent to this domain. Check its spelling."), "invalid")
    if sign_up_mode() == SignUp.DOMAINS and domain_of(address) not in admitted_domains():
        remedy = _("Use your address there, or ask an admin for an account.")
        raise ValidationError(f"{domains_rule()} {remedy}", "domain_not_admitted")
