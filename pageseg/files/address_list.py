"""A list of addresses as people paste it: one a line, or a spreadsheet's rows with an address in some column."""

import csv
import re
from dataclasses import dataclass
from enum import StrEnum

from pageseg.addresses import normalise_url, web_address
from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MOST_LINES = 10_000
_FULL = re.compile(r"https?://", re.IGNORECASE)
_BARE = re.compile(r"[\w-]+(\.[\w-]+)*\.[^\W\d][\w-]+(:\d+)?([/?]|$)")
_LONGEST_QUOTE = 200


class Skip(StrEnum):
    """Why a line is left out. The first and the last are for whoever adds the pages to say."""

    TAKEN_DOWN = "taken_down"
    NO_ADDRESS = "no_address"
    REPEATED = "repeated"
    KNOWN = "known"

    @property
    def label(self) -> str:
        return {
            Skip.TAKEN_DOWN: _("Taken down by an admin"),
            Skip.NO_ADDRESS: _("No web address"),
            Skip.REPEATED: _("The same page as an earlier line"),
            Skip.KNOWN: _("Already there, and left as it is"),
        }[self]


@dataclass(frozen=True)
class AddressList:
    addresses: list[str]
    """Normalised, and each once."""
    lines: list[int]
    """The number of each one's line."""
    skipped: list[tuple[int, str, Skip]]
    """The number and the text of every other line that is not empty."""


def read_addresses(text: str, most_lines: int = MOST_LINES) -> AddressList:
    lines = [(number, line.strip("\ufeff \t")) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line.strip(',;|\t "')]
    if len(lines) > most_lines:
        raise InputError(_("The list has over %(most)s lines. Add it in parts.") % {"most": grouped(most_lines)})
    separator = _separator([line for _number, line in lines])
    addresses: dict[str, int] = {}
    skipped = []
    for number, line in lines:
        address = _address_in(line, separator)
        if address and address not in addresses:
            addresses[address] = number
        else:
            skipped.append((number, line[:_LONGEST_QUOTE], Skip.REPEATED if address else Skip.NO_ADDRESS))
    if not addresses:
        raise InputError(_("The list holds no web address. Put one on each line."))
    return AddressList(list(addresses), list(addresses.values()), skipped)


def _separator(lines: list[str]) -> str:
    """Addresses may hold commas and semicolons, so one counts as a separator only where nearly every line has it."""
    for separator in "\t;|,":
        having = [line for line in lines if separator in line]
        is_table = len(having) >= max(2, 0.8 * len(lines) - 1) and not all(map(_is_one_address, having))
        if is_table:
            return separator
    return "\t"


def _is_one_address(line: str) -> bool:
    return bool(_FULL.match(line)) and " " not in line and "\t" not in line


def _address_in(line: str, separator: str) -> str:
    try:
        cells = [cell.strip(" <>") for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        found = next(filter(_FULL.match, cells), None) or next(filter(_BARE.match, cells), "")
        return normalise_url(web_address(found))
    except (InputError, csv.Error):
        return ""
