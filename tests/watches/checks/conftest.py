from tests.support.loopback_site import quick_server_fetcher, site
from tests.support.watched_site import web, web_with_browser

__all__ = ["quick_server_fetcher", "site", "web", "web_with_browser"]
