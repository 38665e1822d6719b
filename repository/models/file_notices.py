from django.db import models


class FileNotice(models.Model):
    """Asks the collector to look whether a row still names the file. Of a file's notices, the newest says when."""

    name = models.CharField(max_length=100, db_index=True)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name
