"""Every route of MoB, found from the URL configuration."""

import re
from dataclasses import dataclass

from django.urls import URLResolver, get_resolver

from accounts.permissions import Action

# Open to all by nature, or guarded by allauth and Django themselves. `metrics` has a token and tests of its own.
UNGUARDED = ("accounts/", "_allauth/", "language/", "healthz", "metrics", "api/v1/docs")

_PARAMETER = re.compile(r"<\w+:(\w+)>")


@dataclass(frozen=True)
class Route:
    pattern: str
    view: object

    def __str__(self):
        return f"/{self.pattern}"

    @property
    def api_class(self):
        return getattr(self.view, "cls", None)

    @property
    def actions(self):
        """What each of its methods needs."""
        if not self.api_class:
            return dict.fromkeys(("get", "post"), self.view.action)
        read = getattr(self.api_class, "read_action", Action.READ)
        write = getattr(self.api_class, "write_action", Action.OPERATE)
        methods = [name for name in ("get", "post", "put", "patch", "delete") if hasattr(self.api_class, name)]
        return {method: read if method == "get" else write for method in methods}

    def keys(self, values):
        """For each parameter: `segment/name` where `values` has that for a segment before it, else its name."""
        keys = []
        for found in _PARAMETER.finditer(self.pattern):
            special = (f"{segment}/{found[1]}" for segment in re.split("[/.]", self.pattern[: found.start()]))
            keys.append(next((key for key in special if key in values), found[1]))
        return keys

    def address(self, values):
        keys = iter(self.keys(values))

        def fill(_):
            key = next(keys)
            assert key in values, f"{self} needs a value for <{key}>. Add one to the site that the walk visits."
            return str(values[key])

        return "/" + _PARAMETER.sub(fill, self.pattern)


def all_routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from all_routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield Route(prefix + str(each.pattern), each.callback)


def guarded_routes():
    return [route for route in all_routes() if not route.pattern.startswith(UNGUARDED)]
