from tests.support.loopback_site import inner_site, public_host, site  # noqa: F401
