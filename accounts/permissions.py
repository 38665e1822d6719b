"""Who may do what, for pages and API alike. What they may see is in each app's `visibility`."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import Role, User

Viewer = User | AnonymousUser
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Action(Enum):
    READ = auto()
    MANAGE_OWN_ACCOUNT = auto()
    SEGMENT = auto()
    CAPTURE = auto()
    SUBMIT_ALGORITHM = auto()
    EVALUATE = auto()
    EXTRACT = auto()
    REVIEW = auto()
    RUN_CAMPAIGN = auto()
    EXPORT_DATA_SET = auto()
    IMPORT_DATA_SET = auto()
    CAPTURE_IN_BULK = auto()
    MANAGE_REPOSITORY = auto()
    MANAGE_PEOPLE = auto()
    OPERATE = auto()
    READ_ALL_COLLECTIONS = auto()


_VISITOR = frozenset({Action.READ})
_CONTRIBUTOR = _VISITOR | {Action.MANAGE_OWN_ACCOUNT, Action.SEGMENT, Action.CAPTURE, Action.EXPORT_DATA_SET}
_EVALUATOR = _CONTRIBUTOR | {
    Action.SUBMIT_ALGORITHM,
    Action.EVALUATE,
    Action.EXTRACT,
    Action.REVIEW,
    Action.RUN_CAMPAIGN,
}
PERMISSIONS: dict[str | None, frozenset[Action]] = {
    None: _VISITOR,
    Role.CONTRIBUTOR: _CONTRIBUTOR,
    Role.EVALUATOR: _EVALUATOR,
    Role.ADMIN: frozenset(Action),
}
_PARTICIPANT = _VISITOR | {Action.MANAGE_OWN_ACCOUNT, Action.SEGMENT}


def is_participant(viewer: Viewer) -> bool:
    """Of a paid crowd. `campaigns.paid.confinement` narrows their actions further, to a few routes and pages."""
    return isinstance(viewer, User) and viewer.is_participant


def may(viewer: Viewer, action: Action) -> bool:
    role = viewer.role if isinstance(viewer, User) and viewer.is_active else None
    return action in (_PARTICIPANT if role and is_participant(viewer) else PERMISSIONS[role])


def ensure(viewer: Viewer, action: Action) -> None:
    if not may(viewer, action):
        raise PermissionDenied(refusal_message(action))


def refusal_message(action: Action) -> str:
    least = next(role for role in Role if action in PERMISSIONS[role])
    return _("This needs the role “%(role)s”. Ask an admin for it.") % {"role": least.label}


def requires(action: Action) -> Callable[[View], View]:
    """Guards a page. Visitors are sent to log in. The view keeps its `action` for the test that walks all routes."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated and not may(request.user, action):
                return redirect_to_login(request.get_full_path())
            ensure(request.user, action)
            return view(request, *args, **kwargs)

        guarded.action = action  # type: ignore[attr-defined]
        return cast(View, guarded)

    return decorate


def user_of(request: Any) -> User:
    """The user of a request that `requires` or the API's permission check has let through."""
    assert isinstance(request.user, User)
    return request.user


def permissions_context(request: HttpRequest) -> dict[str, dict[str, bool]]:
    """Lets a template ask `{% if may.segment %}`."""
    viewer = getattr(request, "user", AnonymousUser())
    return {"may": {action.name.lower(): may(viewer, action) for action in Action}}
