from django.apps import AppConfig
from django.db.models.signals import pre_save


class SearchConfig(AppConfig):
    name = "extraction.search"

    def ready(self) -> None:
        from extraction.search import scheduling
        from extraction.site_templates.signals import content_changed
        from repository.models import Collection
        from repository.signals import captures_erasing, pages_moved, parts_erased, takedown_changed
        from segmentations.signals import best_computed, segmentation_stored, segmentation_withdrawn, truth_changed

        content_changed.connect(scheduling.on_content_changed)
        takedown_changed.connect(scheduling.on_takedown_changed)
        captures_erasing.connect(scheduling.on_captures_erasing)
        parts_erased.connect(scheduling.on_parts_erased)
        pages_moved.connect(scheduling.on_pages_moved)
        pre_save.connect(scheduling.on_collection_saving, Collection)
        best_computed.connect(scheduling.on_best_computed)
        segmentation_stored.connect(scheduling.on_segmentation_stored)
        segmentation_withdrawn.connect(scheduling.on_truth_changed)
        truth_changed.connect(scheduling.on_truth_changed)
