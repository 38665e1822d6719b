"""The system check of the sign-up settings."""

import re
from typing import Any

from django.conf import settings
from django.core.checks import Error

from accounts.admission import SignUp
from accounts.mailboxes import domain_of

_DOMAIN = re.compile(r"([a-z0-9-]+\.)+[a-z0-9-]+")
_EXAMPLE = "MOB_SIGN_UP_DOMAINS=example.edu,cs.example.edu"


def check_sign_up(**_: Any) -> list[Error]:
    mode, domains = settings.MOB_SIGN_UP, settings.MOB_SIGN_UP_DOMAINS
    if mode not in list(SignUp):
        return [Error(f"MOB_SIGN_UP is {mode!r}.", f"Choose among {', '.join(SignUp)}.", id="mob.sign_up")]
    if mode == SignUp.DOMAINS and not domains:
        fault, remedy = "MOB_SIGN_UP is 'domains', and no domain is listed.", f"List them like {_EXAMPLE}."
    elif mode != SignUp.DOMAINS and domains:
        fault = f"MOB_SIGN_UP_DOMAINS has no effect while MOB_SIGN_UP is {mode!r}."
        remedy = "Set MOB_SIGN_UP=domains, or unset the list."
    elif bad := [each for each in domains if "@" in each or not _DOMAIN.fullmatch(domain_of(each))]:
        fault = f"MOB_SIGN_UP_DOMAINS holds {bad[0]!r}, which is not a domain."
        remedy = f"List each in full, with no @ or *, like {_EXAMPLE}."
    else:
        return []
    return [Error(fault, remedy, id="mob.sign_up_domains")]
