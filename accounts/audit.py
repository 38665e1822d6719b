"""The log of administrative changes."""

from collections.abc import Sequence

from accounts.models import AuditEntry, User


def record(actor: User | None, action: str, target: object, **details: object) -> None:
    """`action` is a dotted name such as `label.retire`. No actor means the command line.

    The detail `member` is a user's id, so that the log holds no name of theirs once they have deleted their account.
    """
    AuditEntry.objects.create(
        actor=actor, action=action, target=str(target), details={name: str(value) for name, value in details.items()}
    )


def name_members(entries: Sequence[AuditEntry]) -> None:
    """For showing the entries, which must not be saved afterwards."""
    of_members = [entry.details for entry in entries if "member" in entry.details]
    people = User.objects.in_bulk([details["member"] for details in of_members])
    for details in of_members:
        details["member"] = str(people.get(int(details["member"]), "–"))
