"""Searching the log, and putting its entries into words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.db.models.lookups import IContains, In

from accounts.audit_vocabulary import CHANGES, DETAILS, SEARCHES, Change, Detail, Name, Namer
from accounts.models import AuditEntry, User


@dataclass(frozen=True)
class Line:
    entry: AuditEntry
    title: str
    target: Name
    details: list[tuple[str, Name]]


def find_entries(text: str = "", person: str = "", action: str = "") -> QuerySet[AuditEntry]:
    """Newest first. `person` made the change, or is its subject."""
    entries = AuditEntry.objects.select_related("actor").order_by("-pk")
    if action:
        entries = entries.filter(action=action)
    if person:
        exact = User.objects.filter(username__iexact=person)
        entries = entries.filter(_concerning(exact if exact.exists() else _people_like(person)))
    if text:
        entries = entries.filter(_mentioning(text))
    return entries


def lines_of(entries: Iterable[AuditEntry]) -> list[Line]:
    entries = list(entries)
    stored: dict[Namer, set[str]] = defaultdict(set)
    for entry in entries:
        stored[_change_of(entry).target].add(entry.target)
        for detail, value in _details_of(entry):
            stored[detail.namer].add(value)
    names = {namer: namer(values) for namer, values in stored.items()}

    def name(namer: Namer, value: str) -> Name:
        return names[namer].get(value) or Name(value or "–")

    def line(entry: AuditEntry) -> Line:
        change = _change_of(entry)
        target = name(change.target, entry.target)
        details = [(str(detail.label), name(detail.namer, value)) for detail, value in _details_of(entry)]
        news = [(label, value) for label, value in details if value.text not in ("", target.text)]
        return Line(entry, str(change.title), target, news)

    return [line(entry) for entry in entries]


def detail_text(name: str) -> Cast:
    """Without the cast, SQLite would compare the text as JSON."""
    return Cast(KT(f"details__{name}"), TextField())


def _mentioning(text: str) -> Q:
    titled = [action for action, change in CHANGES.items() if text.casefold() in str(change.title).casefold()]
    found = Q(action__in=[text, *titled]) | Q(target__icontains=text) | _concerning(_people_like(text))
    for name in ("page", "name", "file", "algorithm", "campaign"):
        found |= Q(IContains(detail_text(name), text))
    for search in SEARCHES:
        found |= search(text)
    return found


def _people_like(text: str) -> QuerySet[User]:
    return User.objects.filter(
        Q(username__icontains=text, data_set="") | Q(imported_name__icontains=text) | Q(email__iexact=text)
    )


def _concerning(people: QuerySet[User]) -> Q:
    is_member = In(detail_text("member"), people.values(text=Cast("pk", TextField())))
    return Q(actor__in=people) | Q(action__startswith="user.", target__in=people.values("username")) | Q(is_member)


def _change_of(entry: AuditEntry) -> Change:
    return CHANGES.get(entry.action) or Change(entry.action)


def _details_of(entry: AuditEntry) -> Iterator[tuple[Detail, str]]:
    own = _change_of(entry).details
    for name, value in entry.details.items():
        yield own.get(name) or DETAILS.get(name) or Detail(name.replace("_", " ")), value
