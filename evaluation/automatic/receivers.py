from evaluation.automatic import lost_pages
from repository.signals import captures_erasing, pages_moved

captures_erasing.connect(lost_pages.on_captures_erasing)
pages_moved.connect(lost_pages.on_pages_moved)
