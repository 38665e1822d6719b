"""The settings of a lab's login, which is OpenID Connect."""

from typing import Any
from urllib.parse import urlsplit

from mob import environment as env
from pageseg.errors import InputError

_ISSUER, _CLIENT = "MOB_OIDC_ISSUER", ("MOB_OIDC_CLIENT_ID", "MOB_OIDC_CLIENT_SECRET")
_OPTIONS = ("MOB_OIDC_NAME", "MOB_OIDC_ADMIT_ALL", "MOB_OIDC_TRUST_EMAIL", "MOB_OIDC_AUTH_METHOD")
_AUTH_METHODS = ("client_secret_basic", "client_secret_post")
_DISCOVERY = "/.well-known/openid-configuration"


def issuer() -> str:
    """Empty where the site has no such login. People also paste the address of the provider's discovery document."""
    address = env.address(_ISSUER, ("https", "http"), "https://login.example.edu/realms/lab")
    if not address and (given := [name for name in (*_CLIENT, *_OPTIONS) if env.text(name)]):
        raise InputError(f"{given[0]} has no effect without {_ISSUER}. Set that to the provider's address.")
    if address and (missing := [name for name in _CLIENT if not env.text(name)]):
        raise InputError(f"{_ISSUER} needs {' and '.join(missing)}. Register MoB with the provider to get them.")
    parts = urlsplit(address)
    if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        # allauth relies on TLS, and not on a signature, for who sent the identity.
        raise InputError(f"{_ISSUER} is not encrypted, so a login could be forged. Give its https:// address.")
    return address.rstrip("/").removesuffix(_DISCOVERY)


def providers(address: str, name: str) -> dict[str, Any]:
    """As allauth takes them."""
    client_id, secret = map(env.text, _CLIENT)
    options = {
        "server_url": address + _DISCOVERY,
        "oauth_pkce_enabled": True,
        "token_auth_method": env.choice("MOB_OIDC_AUTH_METHOD", _AUTH_METHODS[0], _AUTH_METHODS),
        "verified_email": env.flag("MOB_OIDC_TRUST_EMAIL"),
    }
    app = {"provider_id": "lab", "name": name, "client_id": client_id, "secret": secret, "settings": options}
    return {"openid_connect": {"provider_class": "accounts.lab_login.provider.LabProvider", "APPS": [app]}}
