"""Making users and changing their roles."""

import hashlib
import secrets

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import Role, User
from accounts.tokens import issue_token
from pageseg.errors import InputError


def accounts() -> QuerySet[User]:
    """The users who are not imported contributors."""
    return User.objects.filter(data_set="")


def add_user(name: str, role: str = Role.CONTRIBUTOR) -> User:
    user = User(username=name, role=role, password=make_password(None))
    try:
        user.clean_fields()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    except IntegrityError as error:
        raise InputError(_("A user of this name exists. Choose another name.")) from error
    return user


@transaction.atomic
def add_user_with_token(name: str, role: str) -> str:
    user = add_user(name, role)
    audit.record(None, "user.add", user, role=role)
    return issue_token(user, "mob user add")[1]


def imported_contributor(data_set: str, name: str) -> User:
    """The contributor of this name in this data set, who never matches an account."""
    digest = hashlib.sha256(f"{data_set}\0{name}".encode()).hexdigest()[:24]
    details = {"data_set": data_set[:200], "imported_name": name[:200], "is_active": False, "password": "!"}
    return User.objects.get_or_create(username=f"~{digest}", defaults=details)[0]


def create_first_admin() -> str | None:
    """Makes the user `admin` on a site that has no admin, and gives its password."""
    if User.objects.filter(role=Role.ADMIN).exists():
        return None
    password = secrets.token_urlsafe(12)
    try:
        with transaction.atomic():
            User.objects.create(username="admin", role=Role.ADMIN, password=_quick_hash(password))
    except IntegrityError:
        return None
    return password


def _quick_hash(random_password: str) -> str:
    """Nobody can guess 96 random bits, however fast. The first login hashes it again at full strength."""
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(random_password, hasher.salt(), iterations=1000)


def account_named(name: str) -> User:
    """For commands."""
    user = accounts().filter(username__iexact=name).first()
    if user is None:
        raise InputError(f"There is no user {name!r}. Make one with `mob user add`.")
    return user


def change_password(name: str, password: str, *, revoke_tokens: bool = False) -> None:
    """As the operator."""
    user = account_named(name)
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    revoked = set_password(user, password, revoke_tokens=revoke_tokens)
    audit.record(None, "user.password", user, revoked_tokens=revoked)


def set_password(user: User, password: str, *, revoke_tokens: bool) -> int:
    """Gives the number of tokens revoked. It writes nothing else, since a role or a suspension may be newer."""
    user.set_password(password)
    with transaction.atomic():
        accounts().filter(pk=user.pk).update(password=user.password)
        return user.tokens.all().delete()[0] if revoke_tokens else 0


@transaction.atomic
def change_role(actor: User, user: User, role: str, *, seen: str = "") -> bool:
    """False if they have it already. `seen` is the role that the actor's page showed, which may be stale."""
    if user.is_participant:
        raise InputError(_("A paid participant sees only their campaign, and takes no role. They can sign up for one."))
    if role != Role.ADMIN:
        ensure_another_admin(user)
    current = accounts().select_for_update(no_key=True).filter(pk=user.pk).values_list("role", flat=True).first()
    if current is None:
        raise InputError(_("This account has been deleted."))
    if current == role:
        return False
    if seen and seen != current:
        raise InputError(
            _("Meanwhile, %(name)s was given the role “%(role)s”. Reload the list, and choose again.")
            % {"name": user, "role": Role(current).label}
        )
    audit.record(actor, "user.role", user, was=current, now=role)
    user.role = role
    user.save(update_fields=["role"])
    return True


def ensure_another_admin(leaving: User) -> None:
    """Call inside the transaction that takes an admin away."""
    admins = User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True)
    if list(admins.values_list("pk", flat=True)) == [leaving.pk]:
        raise InputError(_("This is the only admin. Make somebody else an admin first."))
