"""The job: acquiring an ontology's pieces from a collection's pages, or from a walk through a site."""

from collections.abc import Iterator
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db import transaction
from django.db.models import QuerySet

from extraction.acquisition.models import AcquiredPage, Acquisition
from extraction.acquisition.reading import known_domain
from extraction.runs.lifecycle import keep_row
from extraction.runs.selection import selected_captures
from extraction.stored_pages import html_of
from jobs.progress import Progress
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.mining.acquisition import Acquirer, Document, Ontology, read_ontology
from pageseg.mining.acquisition.lazy_browser import Renderer
from pageseg.mining.acquisition.navigation import Journey, navigate
from repository.captures import load_layout
from repository.capturing.guard import server_guard
from repository.locks import lock_collections
from repository.models import Capture

_MOST_NOTES = 50


class Acquiring:
    def __init__(self, acquisition: Acquisition, progress: Progress) -> None:
        self._acquisition = acquisition
        self._progress = progress
        self._captures: WeakKeyDictionary[Document, Capture] = WeakKeyDictionary()
        self._notes: list[str] = []
        self._selected: set[UUID] = set()

    def run(self) -> None:
        acquisition = self._acquisition
        ontology = read_ontology(acquisition.ontology)
        acquisition.rows.all().delete()
        with Renderer(self._notes.append) as renderer:
            acquirer = Acquirer(
                ontology,
                strategy=acquisition.strategy,
                known=known_domain(acquisition).known_values(),
                render=renderer.layout,
                on_note=self._notes.append,
            )
            journey = acquisition.journey
            documents = self._walked(Journey(**journey), ontology, renderer) if journey else self._stored()
            for result in acquirer.acquire(documents, lambda document, error: self._keep(document, error=str(error))):
                self._keep(result.document, data=result.data, normalised=result.normalised, evidence=result.evidence)
        notes = [storable(note) for note in self._notes[-_MOST_NOTES:]]
        with transaction.atomic():
            lock_collections(acquisition.collection_id)
            # A note may name a page that has been erased or moved meanwhile.
            if self._selected <= set(self._standing().values_list("pk", flat=True)):
                Acquisition.objects.filter(pk=acquisition.pk).update(notes=notes)

    def _standing(self) -> QuerySet[Capture]:
        return Capture.objects.filter(page__collection=self._acquisition.collection_id)

    def _stored(self) -> Iterator[Document]:
        captures = list(selected_captures(self._acquisition.collection, **self._acquisition.selection))
        self._selected = {capture.pk for capture in captures}
        for capture in self._progress.track(captures, len(captures)):
            try:
                document = Document(html_of(capture), url=capture.page.url, layout=load_layout(capture))
            except FileNotFoundError:
                if self._standing().filter(pk=capture.pk).exists():
                    raise
                continue
            except InputError as error:
                row = AcquiredPage(
                    acquisition=self._acquisition, capture=capture, url=capture.page.url, error=str(error)
                )
                keep_row(self._acquisition, row)
                continue
            self._captures[document] = capture
            yield document

    def _walked(self, journey: Journey, ontology: Ontology, renderer: Renderer) -> Iterator[Document]:
        pages = navigate(
            ontology, journey, server_guard(), run_scripts=renderer.run_scripts, on_note=self._notes.append
        )
        return self._progress.track(pages, journey.max_pages)

    def _keep(self, document: Document, **outcome: object) -> None:
        capture = self._captures.get(document)
        keep_row(
            self._acquisition, AcquiredPage(acquisition=self._acquisition, capture=capture, url=document.url, **outcome)
        )
