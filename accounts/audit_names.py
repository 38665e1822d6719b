"""How the log names changes to people."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, DETAILS, Change, Detail, Name, one_of, unnamed
from accounts.models import Role, User
from accounts.users import accounts

yes_or_no = one_of([(True, _("Yes")), (False, _("No"))])
_roles = one_of(Role.choices)


def name_of(person: User) -> Name:
    return Name(person.name, "" if person.is_imported else person.get_absolute_url())


def _by_username(names: set[str]) -> dict[str, Name]:
    return {person.username: name_of(person) for person in accounts().filter(username__in=names)}


def _by_id(ids: set[str]) -> dict[str, Name]:
    found = {str(person.pk): name_of(person) for person in User.objects.filter(pk__in=ids)}
    return dict.fromkeys(ids, Name(str(_("A deleted account")))) | found


CHANGES.update(
    {
        "user.add": Change(_("Made an account"), _by_username),
        "user.activate": Change(_("Activated an account"), _by_username),
        "user.password": Change(_("Set a password"), _by_username),
        "user.role": Change(
            _("Changed a role"), _by_username, {"was": Detail(_("before"), _roles), "now": Detail(_("after"), _roles)}
        ),
        "user.suspend": Change(_("Suspended a person"), _by_username),
        "user.reinstate": Change(_("Reinstated a person"), _by_username),
        "user.delete": Change(_("Deleted an account")),
        "invitation.add": Change(_("Made an invitation"), unnamed),
        "invitation.revoke": Change(_("Revoked an invitation"), unnamed),
    }
)
DETAILS.update(
    {
        "member": Detail(_("member"), _by_id),
        "role": Detail(_("role"), _roles),
        "keep_work": Detail(_("work kept"), yes_or_no),
        "revoked_tokens": Detail(_("tokens revoked")),
        "places": Detail(_("places")),
        "name": Detail(_("name")),
        "count": Detail(_("number")),
        "was": Detail(_("before")),
        "now": Detail(_("after")),
    }
)
