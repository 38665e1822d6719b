from django.apps import AppConfig


class SiteTemplatesConfig(AppConfig):
    name = "extraction.site_templates"

    def ready(self) -> None:
        from extraction.site_templates import scheduling
        from repository.signals import capture_changed, captures_erasing, pages_moved, parts_erased, trust_changed

        capture_changed.connect(scheduling.on_capture_changed)
        trust_changed.connect(scheduling.on_trust_changed)
        captures_erasing.connect(scheduling.on_captures_erasing)
        parts_erased.connect(scheduling.on_parts_erased)
        pages_moved.connect(scheduling.on_pages_moved)
