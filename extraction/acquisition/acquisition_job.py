"""Acquiring an ontology's pieces from a collection's pages, or from a walk through a site."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from django.db import transaction

from extraction.acquisition.domain_files import known_domain, write_ahead
from extraction.acquisition.models import Acquisition
from extraction.runs.run_job import keep_row, may_quote, read_each, start_afresh, storable_notes
from extraction.runs.selection import selected_captures
from extraction.stored_pages import html_of
from jobs.progress import Progress
from jobs.stored_text import storable
from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.lazy_browser import Renderer
from pageseg.mining.acquisition.navigation import navigate
from pageseg.mining.site_walk import Journey
from repository.captures import load_layout
from repository.capturing.guard import server_guard
from repository.models import Capture


def acquire(run: Acquisition, progress: Progress) -> None:
    start_afresh(run)
    ontology, notes = read_ontology(run.ontology), list[str]()
    captures = [] if run.journey else list(selected_captures(run.collection, **run.selection))
    origins = WeakKeyDictionary[Document, Capture]()

    def stored() -> Iterator[Document]:
        for capture, document in read_each(run, progress.track(captures, len(captures)), _document):
            origins[document] = capture
            yield document

    def keep(document: Document, error: object = "", **fields: object) -> None:
        item = {"item": document.item, "item_url": storable(document.url)} if document.item else {}
        keep_row(run, origins.get(document.page), str(error), url=document.page.url, **item, **fields)

    def lose(url: str, reason: str) -> None:
        keep_row(run, None, str(reason), url=storable(url))

    with Renderer(notes.append) as renderer:
        known = known_domain(run).known_values()
        acquirer = Acquirer(ontology, strategy=run.strategy, known=known, render=renderer.layout, on_note=notes.append)
        if run.journey:
            journey = Journey(**run.journey)
            pages = navigate(
                ontology, journey, server_guard(), run_scripts=renderer.run_scripts, on_note=notes.append, on_loss=lose
            )
        for result in acquirer.acquire(progress.track(pages, journey.max_pages) if run.journey else stored(), keep):
            values = {"data": result.data, "normalised": result.normalised, "evidence": result.evidence}
            keep(result.document, notes=list(map(storable, result.notes)), **values)
    with transaction.atomic():
        kept = storable_notes(notes) if may_quote(run, captures) else []
        Acquisition.objects.filter(pk=run.pk).update(notes=kept, domain_files={})
    write_ahead(run, run.owner)


def _document(capture: Capture) -> Document:
    return Document(html_of(capture), url=capture.page.url, layout=load_layout(capture))
