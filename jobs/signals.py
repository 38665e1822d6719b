"""What upper apps may react to. Each is sent inside the transaction of the change."""

from django.dispatch import Signal

job_ended = Signal()
"""With `job` and its new `state`: it is done, or has failed. A job that is retried ends again."""
