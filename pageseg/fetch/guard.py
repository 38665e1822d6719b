"""Which addresses may be reached."""

import socket
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.translation import gettext as _

ALLOWING_FLAG = "--allow-private-addresses"
# IPv6 addresses whose last 32 bits are the IPv4 address that they lead to: mapped, and NAT64.
_IPV4_CARRIERS = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
_GLOBAL_UNICAST = ip_network("2000::/3")


class FetchError(InputError):
    """An address that gave no usable answer."""


class RefusedAddress(FetchError):
    """An address that the guard does not let through."""


@dataclass(frozen=True, slots=True)
class Guard:
    """Lets public addresses through, and private ones only where told to."""

    allow_private: bool = False
    allowed_networks: tuple[str, ...] = ()
    """Private networks to let through all the same, such as `10.1.0.0/16`."""
    is_owners: bool = False
    """The machine's owner names the sources, so one that is at a private address may reach others."""
    pinned: tuple[str, tuple[str, ...]] | None = None
    """A host that is not looked up again, and its addresses."""

    def for_source(self, url: str) -> "Guard":
        """The guard for one address that is about to be fetched. Never pass an address that a file claims."""
        if self.allow_private or not self.is_owners:
            return self
        host = urlsplit(web_address(url)).hostname or ""
        try:
            addresses = look_up(host, 0)
        except (OSError, UnicodeError):
            return self
        if any(map(is_public, addresses)):
            return self
        # Unpinned, a name could answer with a private address now, and with its public server a moment later.
        return replace(self, allow_private=True, pinned=(host, tuple(addresses)))

    def resolve(self, host: str, port: int) -> list[str]:
        """The host's IP addresses, all checked. Connect to these: a second look-up may answer differently."""
        if self.pinned and host == self.pinned[0]:
            return list(self.pinned[1])
        try:
            addresses = look_up(host, port)
        except (OSError, UnicodeError) as error:
            raise FetchError(
                _("The host %(host)s was not found. Check the address's spelling.") % {"host": host}
            ) from error
        if not all(map(self.allows, addresses)):
            refusal = _("The address of %(host)s is private or local, so it was refused.") % {"host": host}
            raise RefusedAddress(f"{refusal} {self.remedy}")
        return addresses

    def allows(self, address: str) -> bool:
        target = _destination(ip_address(address))
        if self.allow_private or any(target in ip_network(network, strict=False) for network in self.allowed_networks):
            return True
        return is_public(address)

    @property
    def remedy(self) -> str:
        """For whoever was refused a private address."""
        if self.is_owners:
            remedy = _("If you trust the page, give %(flag)s, or %(option)s in Python.")
            return remedy % {"flag": ALLOWING_FLAG, "option": "allow_private_addresses=True"}
        return _("Upload the page as an MHTML file, or have an admin allow private addresses.")


def owner_guard(*, offline: bool = False, allow_private_addresses: bool = False) -> Guard | None:
    """For the commands and the library. None keeps a page off the network."""
    if offline and allow_private_addresses:
        raise InputError(_("Offline, no address is reached, so private ones cannot be allowed. Ask for only one."))
    return None if offline else Guard(allow_private=allow_private_addresses, is_owners=True)


def is_public(address: str) -> bool:
    target = _destination(ip_address(address))
    return target.is_global and not target.is_multicast and (target.version == 4 or target in _GLOBAL_UNICAST)


def look_up(host: str, port: int) -> list[str]:
    # IPv4 comes first, because a machine with no IPv6 route may take long to find that out.
    found = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda entry: entry[0])
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def _destination(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv4Address):
        return address
    if any(address in network for network in _IPV4_CARRIERS):
        return IPv4Address(address.packed[-4:])
    return address.sixtofour or address
