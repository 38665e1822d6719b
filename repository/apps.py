from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from pageseg import translation
from repository.languages import translate


class RepositoryConfig(AppConfig):
    name = "repository"

    def ready(self) -> None:
        from accounts.signals import suspension_changed
        from repository import claim_reviews

        translation.install(translate)
        suspension_changed.connect(claim_reviews.on_suspension_changed)
        autodiscover_modules("file_names")
