"""Checking what an acquisition is asked to do."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from extraction.acquisition.domain_files import SMALL_KNOWN, known_domain
from extraction.acquisition.models import Acquisition
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.fetch.polite import checked_host
from pageseg.mining.acquisition import Acquirer, read_ontology
from pageseg.mining.site_walk import Journey

STRATEGIES = ("beam", "greedy")
MOST_FETCHED = 200
MOST_HOSTS = 20
MAX_KNOWN_BYTES = 5 * 2**20


def set_up_acquisition(run: Acquisition, asked: Mapping[str, Any]) -> None:
    """`known` is bytes of Turtle or JSON-LD. A mistake in many known instances is left for the job to find."""
    run.ontology, run.strategy = asked["ontology"], asked["strategy"]
    Acquirer(read_ontology(run.ontology), strategy=run.strategy)  # It looks up the ontology's synsets.
    run.known = _known_text(asked.get("known", b""))
    if 0 < len(run.known) <= SMALL_KNOWN:
        known_domain(run)
    if asked.get("start"):
        hosts = tuple(map(checked_host, asked.get("hosts", ())))
        run.journey = asdict(Journey(asked["start"], asked.get("query", ""), hosts=hosts, max_pages=asked["max_pages"]))


def _known_text(known: bytes) -> str:
    if len(known) > MAX_KNOWN_BYTES:
        message = _("The known instances are over %(size)d MB. Use `mob acquire --domain` for so many.")
        raise InputError(message % {"size": MAX_KNOWN_BYTES // 2**20})
    try:
        return storable(known.decode())
    except UnicodeDecodeError as error:
        raise InputError(_("%(name)s is not UTF-8 text. Save it as UTF-8.") % {"name": _("Known instances")}) from error
