"""Background work. The database is the truth about it, and Celery's messages only say when to look."""
