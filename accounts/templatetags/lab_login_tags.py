from django import template
from django.conf import settings

from accounts.lab_login.links import links_of
from accounts.models import User

register = template.Library()


@register.simple_tag
def lab_name() -> str:
    """Empty where the site has no lab's login."""
    return str(settings.MOB_OIDC_NAME) if settings.MOB_OIDC_ISSUER else ""


@register.filter
def uses_lab_login(user: User) -> bool:
    return links_of(user).exists()
