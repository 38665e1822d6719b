"""A suspended reviewer's approvals do not count, so those that they replaced count again."""

from typing import Any

from accounts.models import User
from repository.locks import lock_captures
from repository.models import Capture
from segmentations.models import Kind, Segmentation
from segmentations.signals import truth_changed
from segmentations.succession import elect_reference


def on_suspension_changed(user: User, **_: Any) -> None:
    own = Segmentation.objects.filter(author=user, kind=Kind.REFERENCE)
    lock_captures(Capture.objects.filter(pk__in=own.values("capture")))
    for reference in own.select_related("capture__page").defer("blocks", "warnings"):
        elect_reference(reference)
        truth_changed.send(Segmentation, capture=reference.capture)
