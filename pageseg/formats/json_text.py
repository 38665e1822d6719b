"""Reading JSON with errors that say where it is wrong."""

import json
from typing import Any, TypeGuard

from pageseg.errors import InputError
from pageseg.translation import gettext as _


def parse_json(data: bytes | str, name: str) -> Any:
    """`name` is how the error calls the input."""
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.doc[error.pos] == "{":
            message = _("%(name)s holds several records, the second on line %(line)s. Give a file with one page.")
            raise InputError(message % {"name": name, "line": error.lineno}) from error
        raise InputError(
            _("%(name)s is not valid JSON: %(cause)s at line %(line)s, column %(column)s. Correct it there.")
            % {"name": name, "cause": error.msg.removesuffix(" at"), "line": error.lineno, "column": error.colno}
        ) from error
    except RecursionError as error:
        raise InputError(
            _("%(name)s is nested too deeply. Check that it is the right file.") % {"name": name}
        ) from error
    except ValueError as error:
        raise InputError(
            _("%(name)s is not readable JSON (%(error)s). Save it as UTF-8 text.") % {"name": name, "error": error}
        ) from error


def is_number(value: object) -> TypeGuard[float]:
    """True for a JSON number that can be a coordinate: no boolean, NaN or absurd size."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return abs(value) <= 1e9


def json_bytes(data: Any) -> bytes:
    """Compact UTF-8 JSON. Half of a surrogate pair, which UTF-8 cannot hold, stays as its JSON escape."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
