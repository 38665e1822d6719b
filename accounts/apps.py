from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out

        from accounts.tokens import revoke_session_token

        user_logged_out.connect(revoke_session_token)
        autodiscover_modules("audit_names")
