"""A login's tokens in other spellings."""

import base64
import json
from urllib.parse import quote, unquote

from hypothesis import given
from hypothesis import strategies as st

from pageseg.capture.login import Login
from pageseg.capture.redaction import Redactor

tokens = st.from_regex(r"k1[A-Za-z0-9~+/._-]{14,40}", fullmatch=True)
encoders = st.sampled_from([base64.b64encode, base64.urlsafe_b64encode])
neighbours = st.binary(max_size=7)


def redactor_of(cookie):
    return Redactor(Login({"cookies": [{"name": "session", "value": cookie}]}), [], [], shown="")


@given(tokens, encoders, neighbours, neighbours, st.booleans())
def test_a_token_in_base64_is_redacted_wherever_it_stands(token, encode, before, after, is_in_address):
    copy = encode(before + token.encode() + after).decode()
    redacted = redactor_of(token).text(quote(copy, safe="") if is_in_address else copy)
    start, _, end = unquote(redacted).partition("redacted")
    # Beside the stand-in's four digits, only the neighbours' characters are left.
    assert len(start) <= len(encode(before))
    assert 4 <= len(end) <= 4 + len(encode(after)) + 4


@given(tokens, encoders, st.booleans())
def test_a_token_that_a_cookie_holds_in_base64_is_redacted_and_the_ids_beside_it_are_not(token, encode, is_padded):
    member = "7f3c9a10-55aa-4e0b-9d21"
    cookie = encode(json.dumps({"member": member, "access_token": token}).encode()).decode()
    redactor = redactor_of("base64-" + (cookie if is_padded else cookie.rstrip("=")))
    assert redactor.text(f"/{member}.png?key={token}")[:-4] == f"/{member}.png?key=redacted"
