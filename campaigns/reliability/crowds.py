"""Storing and loading what is known of a collection's people. In polls and crowds, a person's name is their id."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db import transaction

from accounts.models import User
from campaigns.models import Learning, Reliability
from pageseg.consensus.weighted import Crowd


def stored_crowd(collection_id: int, names: Iterable[str]) -> Crowd:
    """Of these people. The first call starts the collection's learning."""
    learning = Learning.objects.get_or_create(collection_id=collection_id)[0]
    rows = Reliability.objects.filter(collection=collection_id, user__in=list(map(int, names)))
    people = {str(row.user_id): row.person for row in rows}
    return Crowd(people, learning.coincidence, learning.label_count, learning.recall)


@transaction.atomic
def store_crowd(collection_id: int, crowd: Crowd, request: int) -> bool:
    """False if the answer to a later request is there already."""
    not_later = Learning.objects.filter(pk=collection_id, learned__lte=request)
    figures = {"coincidence": crowd.coincidence, "label_count": crowd.label_count, "recall": crowd.recall}
    if not not_later.update(learned=request, **figures):
        return False
    Reliability.objects.filter(collection=collection_id).delete()
    # An account may have been deleted since its votes were read.
    people = User.objects.only("pk").in_bulk(list(map(int, crowd.people)))
    rows = (Reliability(collection_id=collection_id, user_id=pk, **asdict(crowd.people[str(pk)])) for pk in people)
    Reliability.objects.bulk_create(rows, batch_size=500)
    return True
