"""Answering a question with the pages that the asker may see."""

from dataclasses import dataclass
from math import inf

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.search.local_index import current_index, load_pages
from extraction.search.models import SearchEntry, StaleEntry
from extraction.search.questions import DEEPEST_RESULT, Question
from extraction.site_templates.models import ChangedPage, UnreadCapture
from extraction.site_templates.unread_captures import unread_captures
from jobs.progress import batches
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.mining.search.passages import SearchPage
from pageseg.mining.search.ranked_pages import Match, Search
from repository.models import Capture, Collection, Label
from repository.models.collections import OWN_PLACE
from repository.visibility import find_collection, listed_collections, page_filter, visible_labels
from segmentations.visibility import blocks_filter


@dataclass(frozen=True)
class Access:
    collections: QuerySet[Collection]
    """Those that are searched where the question names none."""
    labels: QuerySet[Label]
    pages: Q
    labelled_pages: Q
    """Labels come from people's blocks, which a blind campaign hides."""
    viewer: Viewer | None = None

    @classmethod
    def of(cls, viewer: Viewer) -> "Access":
        path = "page__"
        return cls(
            listed_collections(viewer),
            visible_labels(viewer),
            page_filter(viewer, path),
            blocks_filter(viewer, path),
            viewer,
        )

    @classmethod
    def of_operator(cls) -> "Access":
        """For commands, which the machine's owner runs."""
        standing = Q(page__taken_down=False)
        return cls(Collection.objects.all(), Label.objects.all(), standing, standing)

    def chosen_collections(self, name: str) -> QuerySet[Collection]:
        if not name:
            return self.collections
        if self.viewer and (named := find_collection(self.viewer, storable(name))):
            return Collection.objects.filter(pk=named.pk)
        if self.viewer and self.viewer.is_authenticated and name == OWN_PLACE:
            # It is made on first use.
            return Collection.objects.none()
        for match in (Q(slug__iexact=storable(name)), Q(name__iexact=storable(name))):
            if (chosen := self.collections.filter(match)).exists():
                return chosen
        raise InputError(_("There is no collection “%(name)s”. Check its name, or leave it out.") % {"name": name})

    def chosen_label(self, name: str) -> str:
        if not name:
            return ""
        if label := self.labels.filter(Q(slug__iexact=storable(name)) | Q(name_en__iexact=storable(name))).first():
            return label.slug
        raise InputError(_("There is no label “%(name)s”. Check its name, or leave it out.") % {"name": name})


@dataclass(frozen=True)
class Result:
    rank: int
    score: float
    capture: Capture
    match: Match


@dataclass(frozen=True)
class Answer:
    results: list[Result]
    added_terms: tuple[str, ...]
    has_more: bool
    is_pending: bool
    """Some pages that were stored are not searched yet."""
    unread: QuerySet[UnreadCapture]


def answer(question: Question, access: Access, seconds: float = inf) -> Answer:
    """`seconds` bounds the wait for this machine's index to catch up."""
    scopes = list(access.chosen_collections(question.collection).values_list("pk", flat=True))
    label = access.chosen_label(question.label)
    is_behind = any(model.objects.filter(collection_id__in=scopes).exists() for model in (ChangedPage, StaleEntry))
    index, is_whole = current_index(seconds)
    search = Search(
        index,
        lambda keys: _load(keys, access),
        storable(question.query),
        [str(scope) for scope in scopes],
        label=label,
        feedback=question.feedback,
        allowed=lambda keys: _matching(keys, access.labelled_pages if label else access.pages),
    )
    end = min(question.offset + question.limit, DEEPEST_RESULT)
    ranking = search.ranking(end + 1)
    hits = search.hits(ranking[question.offset : end])
    entries = (
        SearchEntry.objects.select_related("capture__page__collection__owner")
        .defer("passages")
        .in_bulk([hit.key for hit in hits])
    )
    results = [
        Result(rank, hit.score, entries[hit.key].capture, hit.match)
        for rank, hit in enumerate(hits, question.offset + 1)
        if hit.key in entries
    ]
    unread = unread_captures(access.pages, scopes)
    return Answer(results, search.added_words, len(ranking) > end < DEEPEST_RESULT, is_behind or not is_whole, unread)


def _matching(keys: list[int], condition: Q) -> set[int]:
    entries = SearchEntry.objects.filter(condition).values_list("pk", flat=True)
    return {key for batch in batches(keys) for key in entries.filter(pk__in=batch)}


def _load(keys: list[int], access: Access) -> dict[int, SearchPage]:
    pages = load_pages(keys)
    if access.labelled_pages != access.pages:
        for key in pages.keys() - _matching(keys, access.labelled_pages):
            pages[key] = SearchPage(pages[key].title, [each._replace(label="") for each in pages[key].passages])
    return pages
