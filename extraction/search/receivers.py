from django.db.models.signals import pre_save

from extraction.search import stale_entries
from extraction.site_templates.signals import content_changed
from repository.models import Collection
from repository.signals import captures_erasing, pages_moved, parts_erased, takedown_changed
from segmentations.signals import best_computed, segmentation_stored, segmentation_withdrawn, truth_changed

content_changed.connect(stale_entries.on_content_changed)
takedown_changed.connect(stale_entries.on_takedown_changed)
captures_erasing.connect(stale_entries.on_captures_erasing)
parts_erased.connect(stale_entries.on_parts_erased)
pages_moved.connect(stale_entries.on_pages_moved)
pre_save.connect(stale_entries.on_collection_saving, Collection)
best_computed.connect(stale_entries.on_best_computed)
segmentation_stored.connect(stale_entries.on_segmentation_stored)
segmentation_withdrawn.connect(stale_entries.on_truth_changed)
truth_changed.connect(stale_entries.on_truth_changed)
