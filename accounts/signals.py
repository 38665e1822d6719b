"""What upper apps may react to. Each is sent inside the transaction of the change."""

from django.dispatch import Signal

suspension_changed = Signal()
"""With `user`: their work stopped counting, or counts again."""

account_closed = Signal()
"""With `user`, who is anonymous by now, their `former_name`, and `keep_work`.

Without that, the receiver deletes the work and the user.
"""
