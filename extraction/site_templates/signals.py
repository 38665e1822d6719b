from django.dispatch import Signal

content_changed = Signal()
"""With `collection_id` and `page_ids`, inside the transaction of the change."""
