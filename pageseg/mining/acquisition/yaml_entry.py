"""YAML values that know their line, so that a mistake can be reported with it."""

from __future__ import annotations

import math
from collections.abc import Collection
from difflib import get_close_matches

import yaml

from pageseg.errors import InputError

MAX_BYTES = 1_000_000
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def suggestion(word: str, choices: Collection[str]) -> str:
    near = get_close_matches(word, choices, n=1)
    return f'Did you mean "{near[0]}"?' if near else f"Choose one of: {', '.join(choices)}."


def fold_key(text: str) -> str:
    """`Weak cues`, `weak-cues` and `weak_cues` are one key."""
    return text.strip().lower().replace("-", "_").replace(" ", "_")


class Entry:
    """A node of a YAML file. Scalars stay text until asked for as something else, so `no` can be a cue."""

    def __init__(self, node: yaml.Node, file: str, name: str = "The ontology") -> None:
        self._node = node
        self._file = file
        self.name = name

    @classmethod
    def parse(cls, data: bytes | str, file: str) -> Entry:
        if len(data) > MAX_BYTES:
            raise InputError(f"{file} is over {MAX_BYTES:,} bytes. Put long lists of known values in a domain file.")
        try:
            node = yaml.compose(data, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            start = error.context_mark.line + 1 if error.context_mark else None
            line = mark.line + 1 if mark else 1
            begun = f" ({error.context} from line {start})" if start and start != line else ""
            raise InputError(
                f"{file}, line {line}: {error.problem}{begun}. Correct the YAML there: indent with spaces,"
                " and put patterns in single quotes."
            ) from error
        except yaml.YAMLError as error:
            raise InputError(f"{file} is not readable text. Save it as UTF-8.") from error
        except RecursionError as error:
            raise InputError(f"{file} is nested too deeply. Check that it is the right file.") from error
        if node is None:
            raise InputError(f'{file}, line 1: the ontology is empty. Describe its "pieces".')
        return cls(node, file)

    @property
    def place(self) -> str:
        return f"{self._file}, line {self._node.start_mark.line + 1}"

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    @property
    def is_empty(self) -> bool:
        return self._node.tag.endswith(":null")

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def pairs(self) -> list[tuple[Entry, Entry]]:
        if self.is_empty:
            return []
        if not self.is_mapping:
            raise self.error(f"{self.name} needs `key: value` lines below it. Check the indentation.")
        pairs: dict[str, tuple[Entry, Entry]] = {}
        for key_node, value in self._node.value:
            key = Entry(key_node, self._file, "A key")
            if key.text() in pairs:
                raise key.error(f'"{key.text()}" is given twice. Remove one.')
            pairs[key.text()] = key, Entry(value, self._file, f'"{key.text()}"')
        return list(pairs.values())

    def mapping(self, keys: Collection[str], required: Collection[str] = ()) -> dict[str, Entry]:
        """A key with nothing after it counts as absent."""
        entries = {key.choice(keys, "key"): value for key, value in self.pairs()}
        entries = {key: value for key, value in entries.items() if not value.is_empty}
        for key in required:
            if key not in entries:
                raise self.error(f'{self.name} lacks "{key}". Add it.')
        return entries

    def items(self) -> list[Entry]:
        """A lone value counts as a list of one."""
        if isinstance(self._node, yaml.SequenceNode):
            return [Entry(node, self._file, f"An item of {self.name}") for node in self._node.value]
        return [self]

    def text(self) -> str:
        if not isinstance(self._node, yaml.ScalarNode) or not self._node.value.strip():
            raise self.error(f"{self.name} needs one piece of text. Put it in quotes if it has brackets or a colon.")
        return self._node.value.strip()

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def choice(self, choices: Collection[str], noun: str) -> str:
        for spelling in (self.text(), fold_key(self.text())):
            if spelling in choices:
                return spelling
        raise self.error(f'there is no {noun} "{self.text()}". {suggestion(self.text(), choices)}')

    def number(self) -> float:
        try:
            value = float(self.text())
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error(f'{self.name} is "{self.text()}". Write a number, such as 1200.5.')
        return value

    def truth(self) -> bool:
        if self.text().lower() not in _TRUTH:
            raise self.error(f'{self.name} is "{self.text()}". Write true or false.')
        return _TRUTH[self.text().lower()]
