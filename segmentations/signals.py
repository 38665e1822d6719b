"""What upper apps may react to. Each is sent inside the transaction of the change, with the capture locked."""

from django.dispatch import Signal

segmentation_stored = Signal()
"""With `segmentation`, which is new, or is a reference that counts again after an erasure."""

votes_changed = Signal()
"""With `capture` and `granularity`: a vote was added, replaced or taken away."""

best_computed = Signal()
"""With `best`."""

work_withdrawing = Signal()
"""With `segmentations`, which their author is taking back. They are about to be deleted."""

segmentation_withdrawn = Signal()
"""With `capture` and `author`, after the segmentation is deleted."""

edges_changed = Signal()
"""With `capture`: an import gave it edge images, or an undo took them away."""

truth_changed = Signal()
"""With `capture`: its ground truth may be another, though no segmentation came or went. It need not be locked."""
