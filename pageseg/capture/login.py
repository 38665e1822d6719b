"""A saved login."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeGuard

from pageseg.errors import InputError
from pageseg.formats.json_text import parse_json
from pageseg.translation import gettext as _

_MAX_BYTES = 20 * 2**20


@dataclass(frozen=True, slots=True)
class Login:
    """Playwright's storage state: cookies, and each origin's local storage."""

    state: dict[str, Any] = field(repr=False)

    @classmethod
    def read(cls, path: str | Path) -> Self:
        try:
            with Path(path).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except OSError as error:
            raise InputError(
                _("The login %(path)s cannot be read (%(cause)s). Check the path.")
                % {"path": path, "cause": error.strerror}
            ) from error
        state = parse_json(data, str(path)) if len(data) <= _MAX_BYTES else None
        if not _is_storage_state(state):
            raise InputError(
                _(
                    "%(path)s is not a Playwright storage state of at most 20 MB, with cookies or local storage. "
                    "Save one with `playwright open --save-storage=login.json URL`."
                )
                % {"path": path}
            )
        return cls(state)


def _is_storage_state(state: Any) -> TypeGuard[dict[str, Any]]:
    if not isinstance(state, dict):
        return False
    lists = [state.get("cookies", []), state.get("origins", [])]
    return any(lists) and all(type(items) is list and all(type(item) is dict for item in items) for items in lists)
