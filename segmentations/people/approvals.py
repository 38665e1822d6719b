"""A suspended reviewer's approvals do not count, so those that they replaced count again."""

from typing import Any

from accounts.models import User
from repository.locks import lock_captures
from repository.models import Capture
from segmentations.models import Kind, Segmentation
from segmentations.signals import truth_changed
from segmentations.succession import same_line


def on_suspension_changed(user: User, **_: Any) -> None:
    own = Segmentation.objects.filter(author=user, kind=Kind.REFERENCE)
    lock_captures(Capture.objects.filter(pk__in=own.values("capture")))
    for reference in own.select_related("capture__page").defer("blocks", "warnings"):
        line = same_line(reference).order_by("-revision")
        standing = line.exclude(author__suspended=True).values_list("pk", flat=True).first()
        if standing:
            line.exclude(pk=standing).filter(is_current=True).update(is_current=False)
            line.filter(pk=standing).update(is_current=True)
        truth_changed.send(Segmentation, capture=reference.capture)
