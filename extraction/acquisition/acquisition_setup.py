"""Checking what an acquisition is asked to do."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from extraction.acquisition.domain_files import SMALL_KNOWN, known_domain
from extraction.acquisition.models import Acquisition
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.mining.acquisition import Acquirer, read_ontology

STRATEGIES = ("beam", "greedy")
MAX_KNOWN_BYTES = 5 * 2**20


def set_up_acquisition(run: Acquisition, asked: Mapping[str, Any]) -> None:
    """`known` is bytes of Turtle or JSON-LD. A mistake in many known instances is left for the job to find."""
    run.ontology, run.strategy = asked["ontology"], asked["strategy"]
    check_ontology(run.ontology)
    run.known = known_text(asked.get("known", b""))
    if 0 < len(run.known) <= SMALL_KNOWN:
        known_domain(run)


def check_ontology(text: str) -> None:
    Acquirer(read_ontology(text))  # It looks up the ontology's synsets.


def known_text(known: bytes) -> str:
    if len(known) > MAX_KNOWN_BYTES:
        message = _("The known instances are over %(size)d MB. Use `mob acquire --domain` for so many.")
        raise InputError(message % {"size": MAX_KNOWN_BYTES // 2**20})
    try:
        return storable(known.decode())
    except UnicodeDecodeError as error:
        raise InputError(_("%(name)s is not UTF-8 text. Save it as UTF-8.") % {"name": _("Known instances")}) from error
