from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "extraction.search"

    def ready(self) -> None:
        from extraction.search import scheduling
        from extraction.site_templates.signals import content_changed
        from repository.signals import takedown_changed
        from segmentations.signals import best_computed, segmentation_stored

        content_changed.connect(scheduling.on_content_changed)
        takedown_changed.connect(scheduling.on_takedown_changed)
        best_computed.connect(scheduling.on_best_computed)
        segmentation_stored.connect(scheduling.on_segmentation_stored)
