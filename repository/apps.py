from django.apps import AppConfig

from pageseg import translation
from repository.languages import translate


class RepositoryConfig(AppConfig):
    name = "repository"

    def ready(self) -> None:
        translation.install(translate)
