"""Requests to one site, repeated until they are answered. The token goes to that address and nowhere else."""

import json
import random
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlencode, urlsplit

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, SSLError

from pageseg.client.address import bare_token, pool_for, site_address
from pageseg.client.errors import ApiError, Unreachable, WaitTimeout
from pageseg.client.records import Json
from pageseg.errors import InputError

Read = TypeVar("Read")
Reader = Callable[[urllib3.BaseHTTPResponse], Read]

PAGE_SIZE = 500
_BUSY = (502, 503, 504)
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 20
# An address that has never answered is more likely mistyped than down.
_FIRST_CONTACT_RETRIES = 3
_MOST_ERRORS = 5
_TIMEOUTS = urllib3.Timeout(connect=10, read=180)


@dataclass(frozen=True)
class Body:
    content: bytes
    media_type: str

    @staticmethod
    def of(fields: Json, file: tuple[str, bytes] | None = None) -> "Body":
        """JSON, or multipart where there is a file. A field that is None is left to the site."""
        given = {name: value for name, value in fields.items() if value is not None}
        if file is None:
            return Body(as_json(given), "application/json")
        listed = ((name, value if isinstance(value, list | tuple) else [value]) for name, value in given.items())
        parts: list[Any] = [(name, str(value)) for name, values in listed for value in values]
        name = file[0].encode(errors="replace").decode()
        return Body(*urllib3.encode_multipart_formdata([*parts, ("file", (name, file[1]))]))


class _Later(Exception):
    """The answer says to ask again. One that is `planned` is no fault, and uses up no retry."""

    def __init__(self, cause: str, seconds: float, planned: bool) -> None:
        super().__init__(cause)
        self.seconds, self.planned = seconds, planned


class Connection:
    def __init__(self, url: str, token: str | None, retries: int, timeout: float | None) -> None:
        self.site, self._token = site_address(url), bare_token(token)
        self._retries, self._timeout = retries, timeout
        self._pool = pool_for(self.site, retries=False, timeout=_TIMEOUTS, maxsize=4)
        self._has_answered = self._is_mob = False

    def close(self) -> None:
        self._pool.clear()

    def get(self, path: str, **query: object) -> Json:
        return self.fetch(path, self._json, **query)

    def fetch(self, path: str, read: Reader[Read], **query: object) -> Read:
        """`read` is called anew where the answer breaks off."""
        given = urlencode({name: value for name, value in query.items() if value is not None}, errors="replace")
        return self._request("GET", f"{path}?{given}" if given else path, read, self._credentials())

    def post(self, path: str, body: Body, key: str = "") -> Json:
        """Every attempt has the same key, so the site stores it once."""
        headers = {"Content-Type": body.media_type, "Idempotency-Key": key or secrets.token_hex(16)}
        return self._request("POST", path, self._json, self._credentials() | headers, body.content)

    def listed(self, path: str, **query: object) -> Iterator[Json]:
        cursor = None
        while True:
            answer = self.get(path, **query, page_size=PAGE_SIZE, cursor=cursor)
            yield from answer["results"]
            if not answer["next"]:
                return
            # Behind a proxy, the link may name another host, scheme or path.
            cursor = parse_qs(urlsplit(answer["next"]).query)["cursor"][0]

    def _credentials(self) -> dict[str, str]:
        """Only for an address that has answered like MoB."""
        if not self._is_mob:
            try:
                answer = self._request("GET", "labels?page_size=1", self._json, {})
            except ApiError as error:
                raise (self._not_mob(error.status) if error.status == 404 else error) from None
            if not answer.keys() >= {"next", "previous", "results"}:
                raise self._not_mob(200)
            self._is_mob = True
        return {"Authorization": f"Bearer {self._token}"} if self._token else {}

    def _request(
        self, method: str, path: str, read: Reader[Read], headers: Mapping[str, str], body: bytes | None = None
    ) -> Read:
        began, faults = time.monotonic(), 0
        while True:
            try:
                return self._attempt(method, path, read, headers, body)
            except _Later as answer:
                later = answer
            except HTTPError as error:
                if isinstance(error, SSLError) and not self._has_answered:
                    remedy = "Check whether it is http://, or name its certificate's authority in SSL_CERT_FILE."
                    raise Unreachable(f"{self.site} gave no trusted connection ({error}). {remedy}") from None
                later = _Later(_cause_of(error), 0, planned=False)
            faults += not later.planned
            if faults > (self._retries if self._has_answered else min(self._retries, _FIRST_CONTACT_RETRIES)):
                remedy = "Check the address and that MoB is running, and then call again."
                raise Unreachable(f"{self.site} did not answer in {faults} tries ({later}). {remedy}")
            pause = max(later.seconds, min(_FIRST_PAUSE * 2**faults, _LONGEST_PAUSE) * random.uniform(0.5, 1))
            if later.seconds or later.planned:
                waited = time.monotonic() - began
                if self._timeout is not None and waited + pause > self._timeout:
                    remedy = "Call again later, or give the client a longer timeout."
                    raise WaitTimeout(f"{self.site} asks to wait for over {self._timeout:g} s ({later}). {remedy}")
            time.sleep(pause)

    def _attempt(
        self, method: str, path: str, read: Reader[Read], headers: Mapping[str, str], body: bytes | None
    ) -> Read:
        headers = {"Accept": "application/json", "Accept-Language": "en", "User-Agent": "pageseg", **headers}
        url = f"{self.site}/api/v1/{path}"
        answer = self._pool.request(method, url, body=body, headers=headers, redirect=False, preload_content=False)
        self._has_answered = True
        try:
            if answer.status not in (200, 201) and (answer.status != 202 or _errors_in(answer)):
                raise self._refusal(answer)
            return read(answer)
        except BaseException:
            # Its rest is unread, so the connection cannot be used again.
            answer.close()
            raise
        finally:
            answer.release_conn()

    def _refusal(self, answer: urllib3.BaseHTTPResponse) -> Exception:
        status, errors = answer.status, _errors_in(answer)
        said = self._without_token(" ".join(map(_sentence, errors[:_MOST_ERRORS])))
        if status in (202, 429, *_BUSY):
            return _Later(said or f"status {status}", _retry_after(answer), planned=status not in _BUSY)
        if location := answer.get_redirect_location():
            target = self._without_token(str(location).partition("?")[0].partition("/api/v1/")[0])[:200]
            return Unreachable(
                f"{self.site} redirects to {target}, and the token is not sent there. "
                "If that is your MoB, give it as the address."
            )
        if status == 413 and not errors:
            return ApiError(f"{self.site} takes nothing this large. Send less at a time.", status, "too_large")
        if not errors:
            return self._not_mob(status)
        if status == 401:
            cause = "does not know this token, or it was revoked" if self._token else "needs a token for this"
            said = f"{self.site} {cause}. Make one there under “Account and tokens”, and give it to the client."
        more = f" There are {len(errors) - _MOST_ERRORS} more errors." * (len(errors) > _MOST_ERRORS)
        return ApiError(said + more, status, errors[0].get("code", ""), errors[0].get("field", ""))

    def _json(self, answer: urllib3.BaseHTTPResponse) -> Json:
        if (parsed := _parsed(answer)) is None:
            raise self._not_mob(answer.status)
        return parsed

    def _not_mob(self, status: int) -> Unreachable:
        return Unreachable(
            f"The answer from {self.site} is not MoB's (status {status}). "
            "Give the address of MoB's home page, and check any proxy or login in front of it."
        )

    def _without_token(self, text: str) -> str:
        return text.replace(self._token, "…") if self._token else text


def as_json(value: object) -> bytes:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":")).encode()
    except (TypeError, ValueError) as error:
        raise InputError(f"This cannot be sent as JSON ({error}). Give finite numbers, text and lists.") from None


def _plain(value: Any) -> Any:
    """Detectors give NumPy's and PyTorch's numbers and arrays."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"it holds a {type(value).__name__}")
    return value.tolist()


def _parsed(answer: urllib3.BaseHTTPResponse) -> Json | None:
    with suppress(ValueError):
        if "json" in answer.headers.get("Content-Type", "") and isinstance(parsed := answer.json(), dict):
            return parsed
    return None


def _errors_in(answer: urllib3.BaseHTTPResponse) -> list[Json]:
    errors = (_parsed(answer) or {}).get("errors")
    return [each for each in errors if isinstance(each, dict) and "message" in each] if isinstance(errors, list) else []


def _sentence(error: Json) -> str:
    is_named = error.get("field") and "block" not in error
    return f"{error['field']}: {error['message']}" if is_named else str(error["message"])


def _retry_after(answer: urllib3.BaseHTTPResponse) -> float:
    with suppress(InvalidHeader):
        return urllib3.Retry().get_retry_after(answer) or 0
    return 0


def _cause_of(error: BaseException) -> str:
    while inner := error.__cause__ or error.__context__:
        error = inner
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
