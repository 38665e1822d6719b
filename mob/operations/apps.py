from django.apps import AppConfig
from django.core import checks


class OperationsConfig(AppConfig):
    name = "mob.operations"

    def ready(self) -> None:
        from mob.operations.checks import check_public_settings

        checks.register(check_public_settings, checks.Tags.security, deploy=True)
