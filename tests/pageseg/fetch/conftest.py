from tests.support.loopback_site import inner_site, public_guard, site

__all__ = ["inner_site", "public_guard", "site"]
