from typing import Any

from django.db import models, transaction


class NamesFiles(models.Model):
    """The base of each model that `repository.file_names` declares."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django sends `pre_save` outside the save's transaction, and the hold on a file must commit with the row.
        with transaction.atomic(savepoint=False):
            super().save(*args, **kwargs)
