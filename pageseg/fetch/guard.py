"""Which addresses may be reached."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from pageseg.errors import InputError
from pageseg.translation import gettext as _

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

    def resolve(self, host: str, port: int) -> list[str]:
        """The host's IP addresses, all checked. Connect to these: a second look-up may answer differently."""
        try:
            addresses = look_up(host, port)
        except (OSError, UnicodeError) as error:
            raise FetchError(
                _("The host %(host)s was not found. Check the address's spelling.") % {"host": host}
            ) from error
        if not all(map(self.allows, addresses)):
            raise RefusedAddress(
                _(
                    "The address of %(host)s is private or local, so it was refused. "
                    "Upload the page as a file, or have an admin allow private addresses."
                )
                % {"host": host}
            )
        return addresses

    def allows(self, address: str) -> bool:
        target = _destination(ip_address(address))
        if self.allow_private or any(target in ip_network(network, strict=False) for network in self.allowed_networks):
            return True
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
