"""YAML values that know their line, so that a mistake can be reported with it."""

from __future__ import annotations

import math
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches

import yaml

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_BYTES = 1_000_000
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class OntologyError(InputError):
    """A mistake in an ontology. Its message begins with the file and the line."""

    def __init__(self, message: str, file: str, line: int) -> None:
        super().__init__(f"{_place(file, line)}: {message}")
        self.line = line


def _place(file: str, line: int) -> str:
    return _("%(file)s, line %(line)s") % {"file": file, "line": line}


def _syntax_error(error: yaml.MarkedYAMLError, data: bytes | str, file: str) -> OntologyError:
    mark = error.problem_mark or error.context_mark
    line = mark.line + 1 if mark else 1
    if opened := _open_quote(error, data):
        return _unclosed_quote(file, opened)
    start = error.context_mark.line + 1 if error.context_mark else line
    if start != line and (error.context or "").startswith("while parsing a flow"):
        problem = _("a bracket opens here, and is still open on line %(line)s. Close it, or put the text in quotes.")
        return OntologyError(problem % {"line": line}, file, start)
    begun = (
        _(" (%(context)s from line %(start)s)") % {"context": error.context, "start": start} if start != line else ""
    )
    problem = _("%(problem)s%(begun)s. Correct the YAML there: indent with spaces, and put patterns in single quotes.")
    return OntologyError(problem % {"problem": error.problem, "begun": begun}, file, line)


def _open_quote(error: yaml.MarkedYAMLError, data: bytes | str) -> int | None:
    """The line of a quote that ran on to the end of the file, or to the next quote, after which the parser failed."""
    scanner = yaml.SafeLoader(data)
    tokens: list[yaml.Token] = []
    with suppress(yaml.YAMLError):
        while token := scanner.get_token():
            tokens.append(token)
    # The scanner reads ahead, so it may have failed before it gave the quoted text out.
    quoted = filter(_spans_lines, (*tokens, *scanner.tokens))
    failed = error.problem_mark.line if error.problem_mark else 0
    lines = [token.start_mark.line for token in quoted if token.start_mark.line < failed == token.end_mark.line]
    if error.context_mark and "quoted scalar" in (error.context or ""):
        has_run_on = error.context_mark.line < failed or error.problem == "found unexpected end of stream"
        lines += [error.context_mark.line] if has_run_on else []
    return min(lines) + 1 if lines else None


def _spans_lines(token: yaml.Token) -> bool:
    is_quoted = isinstance(token, yaml.ScalarToken) and token.style in ("'", '"')
    return is_quoted and token.start_mark.line != token.end_mark.line


def _unclosed_quote(file: str, line: int) -> OntologyError:
    return OntologyError(_("a quote opens here and is not closed. End the text with the same quote."), file, line)


class Entry:
    """A node of a YAML file. Scalars stay text until asked for as something else, so `no` can be a cue."""

    def __init__(self, node: yaml.Node, file: str, name: str = "") -> None:
        self._node = node
        self._file = file
        self.name = name or _("The ontology")

    @classmethod
    def parse(cls, data: bytes | str, file: str) -> Entry:
        if len(data) > MAX_BYTES:
            raise InputError(
                _("%(file)s is over %(limit)s bytes. Put long lists of known values in a domain file.")
                % {"file": file, "limit": grouped(MAX_BYTES)}
            )
        try:
            node = yaml.compose(data, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, data, file) from error
        except yaml.YAMLError as error:
            raise InputError(_("%(file)s is not readable text. Save it as UTF-8.") % {"file": file}) from error
        except RecursionError as error:
            raise InputError(
                _("%(file)s is nested too deeply. Check that it is the right file.") % {"file": file}
            ) from error
        if node is None:
            raise OntologyError(_('the ontology is empty. Describe its "pieces".'), file, 1)
        return cls(node, file)

    @property
    def place(self) -> str:
        return _place(self._file, self._node.start_mark.line + 1)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    @property
    def is_empty(self) -> bool:
        return self._node.tag.endswith(":null")

    def error(self, message: str) -> OntologyError:
        return OntologyError(message, self._file, self._node.start_mark.line + 1)

    def pairs(self) -> list[tuple[Entry, Entry]]:
        if self.is_empty:
            return []
        if not self.is_mapping:
            raise self.error(
                _("%(name)s needs `key: value` lines below it. Check the indentation.") % {"name": self.name}
            )
        pairs: dict[str, tuple[Entry, Entry]] = {}
        for key_node, value in self._node.value:
            key = Entry(key_node, self._file, _("A key"))
            if key.text() in pairs:
                raise key.error(_('"%(key)s" is given twice. Remove one.') % {"key": key.text()})
            pairs[key.text()] = key, Entry(value, self._file, f'"{key.text()}"')
        return list(pairs.values())

    def mapping(self, keys: Collection[str], required: Collection[str] = ()) -> dict[str, Entry]:
        """A key with nothing after it counts as absent."""
        entries = {key.choice(keys, _("key")): value for key, value in self.pairs()}
        entries = {key: value for key, value in entries.items() if not value.is_empty}
        for key in required:
            if key not in entries:
                raise self.error(_('%(name)s lacks "%(key)s". Add it.') % {"name": self.name, "key": key})
        return entries

    def items(self) -> list[Entry]:
        """A lone value counts as a list of one."""
        if isinstance(self._node, yaml.SequenceNode):
            name = _("An item of %(name)s") % {"name": self.name}
            return [Entry(node, self._file, name) for node in self._node.value]
        return [self]

    def text(self) -> str:
        if not isinstance(self._node, yaml.ScalarNode) or not self._node.value.strip():
            raise self.error(
                _("%(name)s needs one piece of text. Put it in quotes if it has brackets or a colon.")
                % {"name": self.name}
            )
        return self._node.value.strip()

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def choice(self, choices: Collection[str], noun: str) -> str:
        """`Weak cues`, `weak-cues` and `weak_cues` are one choice."""
        text = self.text()
        for spelling in (text, text.lower().replace("-", "_").replace(" ", "_")):
            if spelling in choices:
                return spelling
        if near := get_close_matches(text, choices, n=1):
            advice = _('Did you mean "%(word)s"?') % {"word": near[0]}
        else:
            advice = _("Choose one of: %(choices)s.") % {"choices": ", ".join(choices)}
        raise self.error(
            _('there is no %(noun)s "%(text)s". %(advice)s') % {"noun": noun, "text": text, "advice": advice}
        )

    def number(self) -> float:
        try:
            value = float(self.text())
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.error(
                _('%(name)s is "%(text)s". Write a number, such as 1200.5.') % {"name": self.name, "text": self.text()}
            )
        return value

    def truth(self) -> bool:
        if self.text().lower() not in _TRUTH:
            raise self.error(
                _('%(name)s is "%(text)s". Write true or false.') % {"name": self.name, "text": self.text()}
            )
        return _TRUTH[self.text().lower()]
