"""What is searched. Each machine builds its own full-text index from these rows."""

from django.db import models

from extraction.notes import Note
from repository.models import Capture, Collection, Page


class SearchEntry(models.Model):
    """A page's passages. The key is a hash of the rest, so an entry is replaced and never changed."""

    key = models.BigIntegerField(primary_key=True)
    page = models.OneToOneField(Page, models.CASCADE, related_name="+")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    capture = models.ForeignKey(Capture, models.CASCADE, related_name="+")
    title = models.TextField(blank=True)
    passages = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["collection", "key"], name="search_entry_by_collection")]

    def __str__(self) -> str:
        return self.title


class EntriesVersion(models.Model):
    """Changes with the collection's entries. It is random, so that a restored backup never passes for the present."""

    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32)
    # Changes with each erasure, after which an index must hold no trace of what it has dropped.
    erasure = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return self.token


class StaleEntry(Note):
    """Its content or its labels changed."""
