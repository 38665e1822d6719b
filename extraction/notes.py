from collections.abc import Iterable
from uuid import UUID

from django.db import models

from jobs.derived import Derived

_GATHERING_SECONDS = 10


class Note(models.Model):
    """Says that a page needs work. It has no foreign key, so writing it waits for no lock."""

    collection_id = models.BigIntegerField(db_index=True)
    page_id = models.UUIDField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.page_id)

    @classmethod
    def add(cls, page_ids: Iterable[UUID | str], collection_id: int) -> None:
        cls._default_manager.bulk_create(cls(collection_id=collection_id, page_id=pk) for pk in page_ids)

    @classmethod
    def backlog(cls, kind: str) -> Derived:
        """Its job deletes the notes that it has dealt with."""
        collections = cls._default_manager.values_list("collection_id", flat=True).distinct()
        return Derived(kind, collections.all, cls.add, _GATHERING_SECONDS)
