from django.db import models


class Note(models.Model):
    """Says that a page needs work. It has no foreign key, so writing it waits for no lock."""

    collection_id = models.BigIntegerField(db_index=True)
    page_id = models.UUIDField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.page_id)
