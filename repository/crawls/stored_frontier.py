"""A crawl's frontier in the site's database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields

from django.db.models import Count

from jobs.stored_text import storable
from pageseg.crawler.frontier import Known
from pageseg.crawler.leads import Kind, Lead, State
from repository.models import Crawl, CrawlLead, CrawlNote

_FIELDS = [field.name for field in fields(Lead)]
_CHANGING = [name for name in (*_FIELDS, "rank", "outcome") if name != "key"]
_AT_ONCE = 500


class StoredFrontier:
    def __init__(self, crawl: Crawl) -> None:
        self._crawl = crawl

    def first_waiting(self) -> Lead | None:
        row = self._crawl.leads.filter(state=State.WAITING).order_by("rank", "tries", "pk").values(*_FIELDS).first()
        return Lead(**{**row, "kind": Kind(row["kind"]), "state": State.WAITING}) if row else None

    def known(self, keys: Collection[str]) -> Mapping[str, Known]:
        asked = list(keys)
        found: dict[str, Known] = {}
        for start in range(0, len(asked), _AT_ONCE):
            rows = self._crawl.leads.filter(key__in=asked[start : start + _AT_ONCE])
            found |= {
                key: Known(State(state), depth) for key, state, depth in rows.values_list("key", "state", "depth")
            }
        return found

    def note(self, name: str) -> str | None:
        return self._crawl.notes.filter(name=name).values_list("value", flat=True).first()

    def counts(self) -> Mapping[State, int]:
        return {State(state): count for state, count in self._crawl.leads.values_list("state").annotate(Count("pk"))}

    def save(self, leads: Sequence[Lead], notes: Mapping[str, str]) -> None:
        for start in range(0, len(leads), _AT_ONCE):
            rows = [self._row_of(lead) for lead in leads[start : start + _AT_ONCE]]
            CrawlLead.objects.bulk_create(
                rows, update_conflicts=True, unique_fields=["crawl", "key"], update_fields=_CHANGING
            )
        noted = [CrawlNote(crawl=self._crawl, name=name, value=storable(value)) for name, value in notes.items()]
        CrawlNote.objects.bulk_create(
            noted, _AT_ONCE, update_conflicts=True, unique_fields=["crawl", "name"], update_fields=["value"]
        )

    def _row_of(self, lead: Lead) -> CrawlLead:
        values = {name: getattr(lead, name) for name in _FIELDS}
        values |= {name: storable(values[name]) for name in ("url", "home", "detail")}
        # A made-up address is not among those that people see waiting.
        outcome = State.PROBE if lead.kind == Kind.PROBE else lead.state
        return CrawlLead(crawl_id=self._crawl.pk, rank=lead.rank, outcome=outcome, **values)
