"""Checking what an acquisition is asked to do, and queueing it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from extraction.acquisition.models import Acquisition
from extraction.runs.lifecycle import add_run
from extraction.runs.selection import checked_selection
from pageseg.errors import InputError
from repository.models import Collection

JOB = "acquisition.run"
STRATEGIES = ("beam", "greedy")
MOST_FETCHED = 200
MOST_HOSTS = 20
MAX_KNOWN_BYTES = 5 * 2**20


def example_ontologies() -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted(settings.MOB_EXAMPLE_ONTOLOGIES.glob("*.yaml"))}


def add_acquisition(owner: User, collection: Collection, asked: Mapping[str, Any]) -> Acquisition:
    """`known` is bytes of Turtle or JSON-LD. A mistake is refused before anything is queued."""
    from pageseg.fetch.polite import host_of
    from pageseg.mining.acquisition import Acquirer, read_ontology
    from pageseg.mining.acquisition.domain import Domain
    from pageseg.mining.acquisition.navigation import Journey

    ontology = read_ontology(asked["ontology"])
    Acquirer(ontology, strategy=asked["strategy"])  # It looks up the ontology's synsets.
    acquisition = Acquisition(
        collection=collection, owner=owner, name=asked["name"], ontology=asked["ontology"], strategy=asked["strategy"]
    )
    if known := asked.get("known"):
        if len(known) > MAX_KNOWN_BYTES:
            message = _("The known instances are over %(size)d MB. Use `mob acquire --domain` for so many.")
            raise InputError(message % {"size": MAX_KNOWN_BYTES // 2**20})
        acquisition.known = Domain(ontology, known).serialize("turtle").decode().replace("\0", "")
    if asked.get("start"):
        hosts = tuple(map(host_of, asked.get("hosts", ())))
        acquisition.journey = asdict(
            Journey(asked["start"], asked.get("query", ""), hosts=hosts, max_pages=asked["max_pages"])
        )
    else:
        acquisition.selection = checked_selection(collection, asked)
    return add_run(acquisition, JOB, "ontology", "strategy", "known", "journey")
