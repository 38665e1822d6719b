from django.apps import AppConfig
from django.core import checks
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_out

        from accounts.checks import check_sign_up
        from accounts.tokens import revoke_session_token

        user_logged_out.connect(revoke_session_token)
        checks.register(check_sign_up)
        autodiscover_modules("audit_names")
