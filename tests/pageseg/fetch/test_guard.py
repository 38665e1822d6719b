"""These tests open no connection: the resolver is a stub."""

from ipaddress import IPv6Address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.fetch import FetchError, Guard, RefusedAddress, guard

NOT_PUBLIC = ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "100.64.0.0/10"]
NOT_PUBLIC += ["0.0.0.0/8", "224.0.0.0/4", "240.0.0.0/4"]


@given(st.sampled_from(NOT_PUBLIC).flatmap(lambda network: st.ip_addresses(network=network)))
def test_a_private_address_is_refused_in_every_form(address):
    carried = [
        f"::ffff:{address}",
        f"64:ff9b::{address}",
        f"::{address}",
        IPv6Address(0x2002 << 112 | int(address) << 80),
    ]
    for form in map(str, [address, *carried]):
        assert not Guard().allows(form)
        assert Guard(allow_private=True).allows(form)


@pytest.mark.parametrize("network", ["::/127", "fe80::/10", "fc00::/7", "fec0::/10", "ff00::/8"])
def test_local_ipv6_is_refused(network):
    assert not Guard().allows(str(ip_network(network)[1]))


def test_public_addresses_and_named_networks_pass():
    assert Guard().allows("93.184.216.34")
    assert Guard().allows("2606:2800:220:1::1")
    assert Guard(allowed_networks=("10.1.0.0/16",)).allows("10.1.2.3")
    assert not Guard(allowed_networks=("10.1.0.0/16",)).allows("10.2.2.3")


def test_one_private_answer_refuses_the_host(monkeypatch):
    monkeypatch.setattr(guard, "look_up", lambda host, port: ["93.184.216.34", "127.0.0.1"])
    with pytest.raises(RefusedAddress, match=r"mixed\.test is private"):
        Guard().resolve("mixed.test", 80)


def test_an_unknown_host_is_named(public_guard):
    with pytest.raises(FetchError, match=r"nowhere\.invalid was not found"):
        public_guard.resolve("nowhere.invalid", 80)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" example.org/a b ", "https://example.org/a%20b"),
        ("example.org:8080/x", "https://example.org:8080/x"),
        ("HTTP://bücher.example/ñ?q=é", "http://xn--bcher-kva.example/%C3%B1?q=%C3%A9"),
        ("http://[::1]:81/", "http://[::1]:81/"),
    ],
)
def test_addresses_as_typed(typed, address):
    assert web_address(typed) == address


@pytest.mark.parametrize(
    "typed",
    ["", "file:///a.html", "javascript:go()", "ftp://a.test/", "http://", "http://a:99999", "two words", "a" * 9000],
)
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(InputError, match="address"):
        web_address(typed)


@given(st.text() | st.text().map("http://{}".format))
def test_any_text_gives_a_web_address_or_a_message(typed):
    try:
        address = web_address(typed)
    except InputError:
        return
    assert address.startswith(("http://", "https://"))
    assert address.isascii()
