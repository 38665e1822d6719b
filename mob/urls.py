"""The root of the routes. Each app has `urls.urlpatterns` for pages and `urls.api_patterns` for the API."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from django.http import Http404
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from mob.error_pages import not_found

_APPS = [import_module(f"{name}.urls") for name in settings.MOB_APPS if find_spec(f"{name}.urls")]

_api_patterns = [
    path("schema", SpectacularJSONAPIView.as_view(), name="schema"),
    *(pattern for app in _APPS for pattern in app.api_patterns),
]

urlpatterns = [
    path("api/v1/", include((_api_patterns, "api"))),
    path("api/v1/docs", TemplateView.as_view(template_name="api_docs.html"), name="api-docs"),
    path("accounts/", include("allauth.account.urls")),
    *([path("accounts/oidc/", include("accounts.lab_login.urls"))] if settings.MOB_OIDC_ISSUER else []),
    # A lab's login has the routes above, and no second way.
    path("_allauth/", include([re_path(r"^\w+/v1/\w+/provider", csrf_exempt(not_found), {"exception": Http404()})])),
    path("_allauth/", include("allauth.headless.urls")),
    path("language/", include("django.conf.urls.i18n")),
    *(pattern for app in _APPS for pattern in app.urlpatterns),
]

handler400 = "mob.error_pages.bad_request"
handler403 = "mob.error_pages.forbidden"
handler404 = "mob.error_pages.not_found"
handler500 = "mob.error_pages.server_error"
