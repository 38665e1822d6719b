"""The settings with which MoB refuses to start."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.core.checks import Error

from accounts.checks import check_sign_up
from pageseg.chromium import launch_refusal
from pageseg.errors import InputError
from repository.files import file_store

_LOCAL_HOSTS = (None, "localhost", "127.0.0.1", "::1")
_SHORTEST_KEY = 50
_SHORTEST_TOKEN = 20
_MAKE_KEY = "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"


def ensure_fit_to_serve() -> None:
    for fault in check_sign_up():
        if not fault.is_silenced():
            raise InputError(f"{fault.msg} {fault.hint} ({fault.id})")
    if errors := [error for error in check_public_settings() if not error.is_silenced()]:
        lines = "".join(f"- {error.msg} {error.hint} ({error.id})\n" for error in errors)
        raise InputError(
            f"MOB_URL is open to others, and these settings are unsafe or missing:\n{lines}"
            "To accept a risk, list its name in MOB_SILENCED_CHECKS."
        )
    try:
        file_store().prepare()
    except OSError as error:
        raise InputError(
            f"Files cannot be kept: {error.strerror or error}. Check MOB_DATA, or for S3: MOB_S3_BUCKET (the bucket "
            "must exist), MOB_S3_ENDPOINT, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        ) from error
    if settings.MOB_REDIS_TLS and (fault := cache.certificate_fault()):  # type: ignore[attr-defined]
        raise InputError(
            f"The certificate of Redis is not trusted: {fault}. Give REDIS_URL the host that the certificate names. "
            "If a private authority signed it, add ?ssl_ca_certs=/path/to/authority.pem."
        )


def check_public_settings(**_: Any) -> list[Error]:
    """Nothing is asked of a site that only its own machine reaches."""
    return list(_public_errors()) if _is_public() else []


def ensure_may_start_chromium() -> None:
    """For the start of a process that would capture. The browser refuses too, but only at its first page."""
    if refusal := launch_refusal():
        raise InputError(refusal)


def root_objection() -> str:
    """It is no Django check, because whoever runs those need not be the user of the services."""
    if not _is_public() or "mob.root_chromium" in settings.SILENCED_SYSTEM_CHECKS:
        return ""
    return (
        "MOB_URL is open to others, and as root Chromium has no sandbox, so a captured page could take over the "
        "machine. Run this command as another user, who owns MOB_DATA. (mob.root_chromium)"
    )


def _is_public() -> bool:
    return urlsplit(settings.MOB_URL).hostname not in _LOCAL_HOSTS


def _public_errors() -> Iterator[Error]:
    if settings.DEBUG:
        yield Error("MOB_DEBUG shows code and settings to visitors.", "Unset it.", id="mob.debug")
    if not settings.MOB_URL.startswith("https:"):
        yield Error(
            "MOB_URL is not https, so passwords and tokens travel in the clear.",
            "Put a TLS proxy in front, and give its https address.",
            id="mob.plain_http",
        )
    if len(settings.SECRET_KEY) < _SHORTEST_KEY or len(set(settings.SECRET_KEY)) < 10:
        yield Error(
            f"MOB_SECRET_KEY is not {_SHORTEST_KEY} or more random characters.",
            f"Make one with {_MAKE_KEY}.",
            id="mob.weak_key",
        )
    if settings.REDIS_URL and not settings.MOB_GIVEN_SECRET_KEY:
        yield Error(
            "MOB_SECRET_KEY is not set, so each machine would sign logins with a key of its own.",
            f"Give all machines the same one, made with {_MAKE_KEY}.",
            id="mob.no_key",
        )
    if settings.MOB_REDIS_TLS and not settings.MOB_REDIS_TLS["ssl_check_hostname"]:
        yield Error(
            "REDIS_URL turns off a check of the certificate, so another server could pose as Redis.",
            "Remove ssl_cert_reqs and ssl_check_hostname from it, and name a private authority with ssl_ca_certs.",
            id="mob.unverified_redis",
        )
    if not settings.EMAIL_URL:
        yield Error(
            "EMAIL_URL is not set, so nobody could confirm an address or reset a password.",
            "Set it like smtp+tls://USER:PASSWORD@HOST:587.",
            id="mob.no_mail",
        )
    if settings.MOB_ALLOW_PRIVATE_ADDRESSES:
        yield Error(
            "MOB_ALLOW_PRIVATE_ADDRESSES lets anybody who signs up read your network through captures.",
            "Unset it.",
            id="mob.private_addresses",
        )
    if 0 < len(settings.MOB_METRICS_TOKEN) < _SHORTEST_TOKEN:
        yield Error(
            f"MOB_METRICS_TOKEN has fewer than {_SHORTEST_TOKEN} characters.",
            f"Make one with {_MAKE_KEY}.",
            id="mob.weak_metrics_token",
        )
