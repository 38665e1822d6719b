from django.db.models.signals import m2m_changed

from accounts.api.me import ACCOUNT_FIELDS
from accounts.signals import suspension_changed
from jobs.languages import translate
from pageseg import translation
from repository import claim_reviews, labels
from repository.api.storage import StorageSerializer
from repository.capturing import lost_pages
from repository.models import Collection
from repository.signals import captures_erasing, pages_moved

translation.install(translate)
m2m_changed.connect(labels.on_labels_offered, Collection.labels.through)
ACCOUNT_FIELDS["storage"] = StorageSerializer
suspension_changed.connect(claim_reviews.on_suspension_changed)
captures_erasing.connect(lost_pages.on_captures_erasing)
pages_moved.connect(lost_pages.on_pages_moved)
