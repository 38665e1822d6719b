from django.apps import AppConfig
from django.core import checks

from pageseg.chromium import install_root_objection


class OperationsConfig(AppConfig):
    name = "mob.operations"

    def ready(self) -> None:
        from mob.operations.checks import check_public_settings, root_objection

        checks.register(check_public_settings, checks.Tags.security, deploy=True)
        install_root_objection(root_objection)
