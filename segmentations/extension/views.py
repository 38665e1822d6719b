from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.permissions import Action, requires
from segmentations.extension.browser_zip import build_zip

_cached_zip = lru_cache(maxsize=8)(build_zip)


@requires(Action.READ)
def install(request: HttpRequest) -> HttpResponse:
    return render(request, "extension/install.html", {"server": _own_address(request)})


@requires(Action.READ)
def package(request: HttpRequest, browser: str) -> HttpResponse:
    return HttpResponse(
        _cached_zip(settings.ASSETS, browser, _own_address(request)),
        content_type="application/zip",
        headers={"Content-Disposition": f'attachment; filename="mob-{browser}.zip"'},
    )


def _own_address(request: HttpRequest) -> str:
    return settings.MOB_URL or request.build_absolute_uri("/").rstrip("/")
