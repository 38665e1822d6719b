from typing import Any

from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.http import HttpRequest

from accounts.lab_login.links import identity_of


class LabProvider(OpenIDConnectProvider):
    def sociallogin_from_response(self, request: HttpRequest, response: dict[str, Any]) -> SocialLogin:
        """allauth reads only the user info, but a provider may give the address in the ID token alone."""
        info, token = response.get("userinfo", {}), response.get("id_token", {})
        if not info.get("email") and token.get("email") and token.get("sub") == info.get("sub"):
            response = {"id_token": token}
        return super().sociallogin_from_response(request, response)

    def extract_uid(self, data: dict[str, Any]) -> str:
        return identity_of(super().extract_uid(data))

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """MoB keeps none of the provider's claims."""
        return {}
