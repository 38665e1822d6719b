"""`weighted`, as one of the site's consensus methods."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from campaigns.reliability.crowd_refresh import catch_up, is_behind
from campaigns.reliability.crowds import stored_crowd
from pageseg.consensus.weighted import take_poll, vote
from repository.models import Capture
from segmentations.best.methods import Ballot, Method, Outcome
from segmentations.models import Best


def _compute(capture: Capture, ballots: Sequence[Ballot]) -> Outcome:
    collection = capture.page.collection
    work = {str(ballot.author_id): ballot.blocks for ballot in ballots}
    poll = take_poll(work, collection.tolerance, nested=collection.nested_blocks, granularity=ballots[0].granularity)
    return Outcome(vote(poll, stored_crowd(collection.pk, poll.people)).best)


def _awaits_more(best: Best) -> bool:
    # Learning may have finished, and made it stale, since it was read.
    unchanged = Best.objects.filter(pk=best.pk, requested=best.computed)
    return is_behind(best.capture.page.collection_id) or not unchanged.exists()


WEIGHTED_METHOD = Method(_("Weighted"), _compute, _awaits_more, catch_up)
