"""The site has these routes only with MOB_OIDC_ISSUER. allauth finds the first two by their names."""

from django.urls import path, re_path

from accounts.lab_login import views

urlpatterns = [
    re_path(r"^(?P<provider_id>lab)/login/$", views.start, name="openid_connect_login"),
    re_path(r"^(?P<provider_id>lab)/login/callback/$", views.callback, name="openid_connect_callback"),
    path("lab/disconnect/", views.disconnect, name="disconnect-lab-login"),
]
