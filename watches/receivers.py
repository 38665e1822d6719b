from accounts.personal_data import COVERED_MODELS, PERSONAL_FILES
from accounts.signals import account_closed
from repository.signals import capture_changed, captures_erasing, pages_moved, parts_erased, takedown_changed
from watches import page_events, personal_data
from watches.models import Outage, Watch, Watcher
from watches.news import events
from webhooks.events import offer

offer(events.PAGE_CHANGED, events.SITE_DOWN, events.SITE_UP)
PERSONAL_FILES.append(personal_data.watch_files)
COVERED_MODELS.extend([Watcher, Watch, Outage])
account_closed.connect(personal_data.on_account_closed)
capture_changed.connect(page_events.on_capture_changed)
captures_erasing.connect(page_events.on_captures_erasing)
pages_moved.connect(page_events.on_pages_moved)
parts_erased.connect(page_events.on_parts_erased)
takedown_changed.connect(page_events.on_takedown_changed)
