"""What upper apps may react to. Each is sent inside the transaction of the change."""

from django.dispatch import Signal

capture_changed = Signal()
"""With `capture`: it became ready, or gained a part."""

trust_changed = Signal()
"""With `collection` and `page_ids`: a capture of each is trusted more or less than before. The pages are locked."""

vote_rules_changed = Signal()
"""With `collection`: its tolerance or its nesting changed, so its votes must be counted again."""

takedown_changed = Signal()
"""With `page`: it was taken down, or restored."""

captures_erasing = Signal()
"""With `collection`, `capture_ids`, and the `page_ids` that go with them. All are locked, and about to be deleted."""

parts_erased = Signal()
"""With `capture`, which stays, and the names of the `parts` that it had `since` a time and has just lost.

It is locked, with its page and its collection.
"""

pages_moved = Signal()
"""With `page_ids`, `source` and `target`. They and their captures are locked, and in the target by now."""

member_added = Signal()
"""With `collection`, which is locked, and `user`: an admin made them a member."""

member_removed = Signal()
"""With `collection`, which is locked, and `user`: an admin removed them."""

collection_closing = Signal()
"""With `collection`, which is locked: a job is about to delete it, and nobody may come in meanwhile."""

crawl_ended = Signal()
"""With `crawl`, which is locked: its `status` has become done, stopped or halted. One that goes on ends again."""
