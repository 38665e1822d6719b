"""`REDIS_URL`, read once for the broker and the cache. Left alone, their libraries each check TLS in another way."""

import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from mob import environment as env
from pageseg.errors import InputError

_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_SWITCHES = {
    "ssl_cert_reqs": {"required": True, "optional": True, "none": False},
    "ssl_check_hostname": {"true": True, "false": False},
}


@dataclass(frozen=True)
class RedisAddress:
    url: str
    """Without its TLS options. Empty where there is no Redis."""
    tls: dict[str, Any] = field(default_factory=dict)
    """Keywords of redis-py's connections."""


def redis_address(name: str) -> RedisAddress:
    url = env.address(name, ("redis", "rediss"), "redis://HOST:6379/0")
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query, keep_blank_values=True))
    given = {key: options.pop(key) for key in list(options) if key.startswith("ssl")}
    if parts.scheme == "rediss":
        return RedisAddress(parts._replace(query=urlencode(options)).geturl(), _tls_options(name, given))
    if given:
        raise InputError(f"{name} has {min(given)}, but redis:// uses no TLS. Begin it with rediss://.")
    return RedisAddress(url)


def _tls_options(name: str, given: dict[str, str]) -> dict[str, Any]:
    known = [*_FILES, *_SWITCHES]
    if unknown := given.keys() - known:
        raise InputError(f"{name} has the unknown option {min(unknown)}. Choose among {', '.join(known)}.")
    files = {key: given[key] for key in _FILES if key in given}
    _ensure_usable(name, files)
    checks_certificate = _is_on(name, "ssl_cert_reqs", given)
    return {
        **files,
        "ssl_cert_reqs": ssl.CERT_REQUIRED if checks_certificate else ssl.CERT_NONE,
        "ssl_check_hostname": _is_on(name, "ssl_check_hostname", given) and checks_certificate,
    }


def _is_on(name: str, key: str, given: dict[str, str]) -> bool:
    if key not in given:
        return True
    # Celery's manual writes CERT_REQUIRED where redis-py's writes required.
    value = given[key].lower().removeprefix("cert_")
    if value not in _SWITCHES[key]:
        raise InputError(f"{key} in {name} is {given[key]!r}. Choose among {', '.join(_SWITCHES[key])}.")
    return _SWITCHES[key][value]


def _ensure_usable(name: str, files: dict[str, str]) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if "ssl_ca_certs" in files:
            context.load_verify_locations(files["ssl_ca_certs"])
        if files.keys() - {"ssl_ca_certs"}:
            context.load_cert_chain(files.get("ssl_certfile", ""), files.get("ssl_keyfile"), password="")
    except OSError as error:
        named = ", ".join(f"{key}={path}" for key, path in files.items())
        raise InputError(
            f"A file in {name} cannot be used ({named}): {error.strerror}. Give whole paths of PEM files. "
            "ssl_keyfile is the key of ssl_certfile, with no passphrase."
        ) from error
