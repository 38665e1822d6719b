"""Marks as JSON."""

import re
from dataclasses import fields
from typing import Any

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.uses.block_marks import LONGEST_EXCERPT, MOST_PARTS, MOST_STEPS, Mark, Part, Run
from pageseg.uses.mark_trails import LONGEST_NAME, MOST_WORDS, Step

_BLANK_STEP = Step("")
_STEP_FIELDS = tuple(field.name for field in fields(Step))
_RUN_FIELDS = tuple(field.name for field in fields(Run))
# PostgreSQL's JSON holds neither.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def write_mark(mark: Mark) -> dict[str, Any]:
    if not mark.parts:
        return {"label": mark.label}
    return {"label": mark.label, "text": _plain(mark.text), "parts": [_write_part(part) for part in mark.parts]}


def read_mark(data: Any) -> Mark:
    """A string is short for `{"label": ...}`."""
    given = _record({"label": data} if isinstance(data, str) else data, ("label", "text", "parts"))
    label = None if given.get("label") is None else _text(given["label"], LONGEST_NAME).strip()
    parts = tuple(map(_read_part, _list(given.get("parts", []), MOST_PARTS)))
    _require(bool(label or parts))
    return Mark(label, _text(given.get("text", ""), LONGEST_EXCERPT), parts)


def _write_part(part: Part) -> dict[str, Any]:
    written: dict[str, Any] = {"trail": [_write_step(step) for step in part.trail]}
    if part.run:
        written["run"] = {name: _write_step(step) for name in _RUN_FIELDS if (step := getattr(part.run, name))}
    return written


def _read_part(data: Any) -> Part:
    given = _record(data, ("trail", "run"))
    trail = tuple(map(_read_step, _list(given.get("trail"), MOST_STEPS)))
    _require(bool(trail))
    if "run" not in given:
        return Part(trail)
    run = _record(given["run"], _RUN_FIELDS)
    _require("first" in run and "last" in run)
    return Part(trail, Run(**{name: _read_step(step) for name, step in run.items()}))


def _write_step(step: Step) -> dict[str, Any]:
    return {
        name: _plain(value) for name in _STEP_FIELDS if (value := getattr(step, name)) != getattr(_BLANK_STEP, name)
    }


def _read_step(data: Any) -> Step:
    values: dict[str, Any] = {}
    for name, value in _record(data, _STEP_FIELDS).items():
        kind = type(getattr(_BLANK_STEP, name))
        if kind is tuple:
            values[name] = tuple(_text(word, LONGEST_NAME) for word in _list(value, MOST_WORDS))
        elif kind is str:
            values[name] = _text(value, LONGEST_NAME)
        else:
            _require(type(value) is kind and 0 <= value < 2**31)
            values[name] = value
    _require("tag" in values and values.get("place", 0) < values.get("among", 1))
    return Step(**values)


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value


def _record(data: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    _require(isinstance(data, dict) and data.keys() <= set(keys))
    return dict(data)


def _list(data: Any, longest: int) -> list[Any]:
    _require(isinstance(data, list) and len(data) <= longest)
    return list(data)


def _text(data: Any, longest: int) -> str:
    _require(isinstance(data, str) and len(data) <= longest and not _UNSTORABLE.search(data))
    return str(data)


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise InputError(_("A marked block cannot be read. Give a label, or a mark exactly as MoB wrote it."))
