from django.apps import AppConfig


class AutomaticConfig(AppConfig):
    name = "segmentations.automatic"

    def ready(self) -> None:
        from repository.signals import captures_erasing, pages_moved
        from segmentations.automatic import lost_pages

        captures_erasing.connect(lost_pages.on_captures_erasing)
        pages_moved.connect(lost_pages.on_pages_moved)
