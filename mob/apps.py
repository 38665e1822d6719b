from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class MobConfig(AppConfig):
    name = "mob"

    def ready(self) -> None:
        """Loads the files in which each app says what it hears of, logs, stores and runs."""
        autodiscover_modules("receivers", "audit_names", "file_names", "tasks")
