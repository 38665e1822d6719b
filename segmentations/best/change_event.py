"""Telling webhooks that a best segmentation has other blocks than before."""

import json
from collections import Counter
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from pageseg.geometry import Block
from segmentations.models import Best
from segmentations.visibility import captures_with_visible_blocks
from webhooks.events import Data, Event, announce, has_subscribers


def _sees_blocks(user: User, data: Data) -> bool:
    return captures_with_visible_blocks(user).filter(pk=data["capture"]).exists()


BEST_CHANGED = Event("best.changed", _("A best segmentation changed"), _sees_blocks, may_quote_versions=False)


def is_news(best: Best) -> bool:
    """Call with the capture locked, before the new blocks are stored. More votes for the same blocks are no news."""
    if not has_subscribers(BEST_CHANGED, best.capture.page.collection_id):
        return False
    stored = Best.objects.filter(pk=best.pk).values_list("blocks", flat=True).first()
    return _without_scores(stored or []) != _without_scores(best.blocks)


def announce_change(best: Best) -> None:
    """With no blocks: who fetches them is seen to look, and work that is withdrawn leaves no copy."""
    choice = {"granularity": best.granularity, "method": best.method}
    counts = {"blocks": len(best.blocks), "contributors": best.contributors}
    path = reverse("api:best", args=[best.capture_id], query=choice)
    announce(BEST_CHANGED, best.capture, {**choice, **counts, "path": path})


def _without_scores(blocks: list[dict[str, Any]]) -> Counter[str]:
    return Counter(json.dumps(Block.from_json(block).to_json(), sort_keys=True) for block in blocks)
