import secrets
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# No `~`, which starts the user names of imported contributors.
USERNAME_VALIDATORS = [
    RegexValidator(r"^\w[\w.@+-]*\Z", _("Use letters, digits and . @ + - _ only, and start with a letter or digit."))
]

DELETED_ACCOUNTS = "~deleted"
"""The data set of those who deleted their account. Like imported contributors, they have work and no login."""


class Role(models.TextChoices):
    CONTRIBUTOR = "contributor", _("Contributor")
    EVALUATOR = "evaluator", _("Evaluator")
    ADMIN = "admin", _("Admin")


class User(AbstractBaseUser):
    """A person with an account, or a contributor of an imported data set, who cannot log in."""

    username = models.CharField(_("user name"), max_length=150, unique=True, validators=USERNAME_VALIDATORS)
    email = models.EmailField(_("email address"), blank=True)
    role = models.CharField(_("role"), max_length=20, choices=Role, default=Role.CONTRIBUTOR)
    is_active = models.BooleanField(default=True)
    suspended = models.BooleanField(default=False)
    # Of a paid crowd. They come in by their campaign's link, and reach nothing but that campaign.
    is_participant = models.BooleanField(default=False, db_default=False)
    data_set = models.CharField(max_length=200, blank=True)
    imported_name = models.CharField(max_length=200, blank=True)
    # Of a deleted account whose work stays: a keyed hash of its mailbox.
    mailbox_digest = models.CharField(max_length=64, blank=True, db_index=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager[Self]] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def name(self) -> str:
        return self.imported_name or self.username

    @property
    def is_imported(self) -> bool:
        return bool(self.data_set)

    @property
    def shown_data_set(self) -> str:
        """Empty for a deleted account, whose data set is only an internal mark."""
        return "" if self.data_set == DELETED_ACCOUNTS else self.data_set


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name


def new_invitation_code() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """Lets people sign up where that is by invitation. It goes with its last place."""

    code = models.CharField(max_length=32, unique=True, default=new_invitation_code)
    note = models.CharField(max_length=100, blank=True)
    places = models.PositiveIntegerField(default=1)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("account_signup", query={"invitation": self.code})


class AuditEntry(models.Model):
    """One administrative change."""

    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=50)
    target = models.TextField()
    details = models.JSONField(default=dict)
    # Stands for the address of a page that was erased.
    address_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["target"], name="audit_entry_by_target")]

    def __str__(self) -> str:
        return f"{self.action} {self.target}"
