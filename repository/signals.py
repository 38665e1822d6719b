"""What upper apps may react to. Each is sent inside the transaction of the change."""

from django.dispatch import Signal

capture_changed = Signal()
"""With `capture`: it became ready, or gained a part."""

tolerance_changed = Signal()
"""With `collection`: its votes must be counted again."""

takedown_changed = Signal()
"""With `page`: it was taken down, or restored."""
