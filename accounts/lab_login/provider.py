from typing import Any

from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider

from accounts.lab_login.links import identity_of


class LabProvider(OpenIDConnectProvider):
    def extract_uid(self, data: dict[str, Any]) -> str:
        return identity_of(super().extract_uid(data))

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, Any]:
        """MoB keeps none of the provider's claims."""
        return {}
