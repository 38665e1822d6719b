from extraction.wrappers import lost_pages
from repository.signals import captures_erasing, pages_moved, parts_erased, takedown_changed

captures_erasing.connect(lost_pages.on_captures_erasing)
parts_erased.connect(lost_pages.on_parts_erased)
pages_moved.connect(lost_pages.on_pages_moved)
takedown_changed.connect(lost_pages.on_takedown_changed)
