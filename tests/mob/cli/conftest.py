from tests.support.loopback_site import site  # noqa: F401
