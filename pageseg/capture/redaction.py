"""Keeping a login out of what is archived, where the page repeats it."""

import base64
import contextlib
import dataclasses
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from pageseg.capture.login import Login
from pageseg.files.archive import Resource

_RUN = re.compile(r"[\w.~+/=%-]{8,}", re.ASCII)
_LOOKS_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{16}")
_SECRET_NAME = re.compile(r"(token|secret|password|session|sess\w*id|sid|jwt|[cx]srf|auth\w*|api.?key)$", re.IGNORECASE)
_BASE64_OBJECT = re.compile(r"eyJ[\w+/-]+", re.ASCII)
_ADDRESS = re.compile(r"https?://[^?#]*")
_PAGE_DATA = re.compile(r".*(json|javascript|event-stream)|text/plain")
_NEEDED_HEADERS = ("location", "access-control-", "content-security-policy")


class _Token(NamedTuple):
    text: str
    is_named: bool
    """Whether it is stored under a name such as "token", or hidden from scripts."""


class Redactor:
    """A token gets the same stand-in everywhere, so addresses that hold one still lead to their resources."""

    def __init__(self, login: Login, cookies: Iterable[Mapping[str, Any]], stored: Any, shown: str) -> None:
        """`cookies` and `stored` are the browser's own after loading, since a site may renew a login.

        `shown` is the page's host and visible text. Sites also store their content, which must stay as it is.
        """
        origins = login.state.get("origins", [])
        items = [item for origin in origins for item in origin.get("localStorage", [])]
        found = set(_tokens_in([stored, [origin.get("indexedDB") for origin in origins]], is_named=False))
        for item in (*items, *login.state.get("cookies", []), *cookies):
            is_named = bool(item.get("httpOnly") or _SECRET_NAME.search(item["name"]))
            found.update(_tokens_in(item["value"], is_named=is_named))
        certain = {token.text for token in found if token.is_named and _LOOKS_RANDOM.match(token.text)}
        likely = {token.text for token in found if token.is_named or _LOOKS_RANDOM.match(token.text)}
        self.is_shown = any(token in shown for token in certain)
        """Whether the screenshot has a token."""
        tokens = certain | {token for token in likely if token not in shown}
        spellings = {spelling for token in tokens for spelling in _spellings_of(token)}
        self._spellings = sorted((spelling.encode() for spelling in spellings), key=len, reverse=True)

    def text(self, text: str) -> str:
        return self._data(text.encode(errors="replace")).decode()

    def resources(self, resources: tuple[Resource, ...]) -> tuple[Resource, ...]:
        """Without what scripts sent and fetched, which may hold tokens that the login does not name."""
        return tuple(
            dataclasses.replace(
                resource,
                url=self.text(resource.url),
                body=self._data(resource.body),
                headers=tuple(
                    (name, self.text(value))
                    for name, value in resource.headers
                    if name.lower().startswith(_NEEDED_HEADERS)
                ),
                request_body=b"",
            )
            for resource in resources
            if resource.redirect or not _PAGE_DATA.match(resource.media_type)
        )

    def values(self, data: Any) -> Any:
        """The same JSON, with every text in it redacted."""
        if isinstance(data, dict):
            return {name: self.values(value) for name, value in data.items()}
        if isinstance(data, list):
            return list(map(self.values, data))
        return self.text(data) if isinstance(data, str) else data

    def _data(self, data: bytes) -> bytes:
        for spelling in self._spellings:
            if spelling in data:
                data = data.replace(spelling, b"redacted" + hashlib.sha256(spelling).hexdigest()[:4].encode())
        return data


def _spellings_of(token: str) -> Iterator[str]:
    forms = {token, token.replace("/", "\\/")}
    # In Base64, a token reads in one of three ways, by its place. The characters at its ends depend on its neighbours.
    for place in range(3):
        start, end = -(-place * 4 // 3), (place + len(token)) * 4 // 3
        data = bytes(place) + token.encode()
        forms.update(encode(data).decode()[start:end] for encode in (base64.b64encode, base64.urlsafe_b64encode))
    for form in forms:
        yield from (form, quote(form, safe=""))


def _tokens_in(value: Any, *, is_named: bool) -> Iterator[_Token]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _tokens_in(item, is_named=bool(_SECRET_NAME.search(name)))
    elif isinstance(value, list):
        for item in value:
            yield from _tokens_in(item, is_named=is_named)
    elif isinstance(value, str):
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(unquote(value)), dict | list | str):
                yield from _tokens_in(parsed, is_named=is_named)
                return
        yield from _tokens_in_base64(unquote(value))
        # More than "Bearer TOKEN" is prose.
        if len(value.split(maxsplit=2)) <= 2 and value != "undefined":
            for spelling in {value, unquote(value)}:
                yield from (_Token(run, is_named) for run in _RUN.findall(_ADDRESS.sub("", spelling)))


def _tokens_in_base64(value: str) -> Iterator[_Token]:
    """Only the named ones: a signed token also holds ids that the page needs."""
    for encoded in _BASE64_OBJECT.findall(value):
        with contextlib.suppress(ValueError, RecursionError):
            found = _tokens_in(json.loads(base64.urlsafe_b64decode(encoded + "==")), is_named=False)
            yield from (token for token in found if token.is_named)
