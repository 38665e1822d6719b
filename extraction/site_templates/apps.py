from django.apps import AppConfig
from django.db.models.signals import post_delete


class SiteTemplatesConfig(AppConfig):
    name = "extraction.site_templates"

    def ready(self) -> None:
        from extraction.site_templates import scheduling
        from repository.models import Capture
        from repository.signals import capture_changed, trust_changed

        capture_changed.connect(scheduling.on_capture_changed)
        trust_changed.connect(scheduling.on_trust_changed)
        post_delete.connect(scheduling.on_capture_deleted, Capture)
