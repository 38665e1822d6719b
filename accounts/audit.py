"""The log of administrative changes."""

from accounts.models import AuditEntry, User


def record(actor: User | None, action: str, target: object, **details: object) -> None:
    """`action` is a dotted name such as `label.retire`. No actor means the command line."""
    AuditEntry.objects.create(
        actor=actor, action=action, target=str(target), details={name: str(value) for name, value in details.items()}
    )
