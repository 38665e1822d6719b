"""A run's figures, summed up from the pages that count now."""

import copy
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from evaluation.models import Run, RunPage
from evaluation.targets import counted_pages, released_pages
from jobs.progress import batches
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics.estimates import estimate
from pageseg.metrics.page_scores import OVERALL, PageScores
from pageseg.metrics.summary import summarise

Figures = dict[str, Any]
"""Values for a run's fields."""

_KEPT = ("edition", "f1", "figures", "ceiling", "trained_on", "assisted_on", "truth_sources", "truth_digest")


class Headline(TypedDict):
    """What the API and the command give at the top level, beside `f1`."""

    map: float | None
    average_precision: dict[str, float]
    min_confidence: float | None
    assisted_on: int


def sum_up(run: Run) -> Figures:
    """With no page left, it has no `f1`."""
    scores, trained, sources, digest = [], Counter[bool | None](), Counter[str](), hashlib.sha256()
    agreements: dict[str, list[float]] = defaultdict(list)
    assisted_on = 0
    for page in _pages(run):
        scores.append(PageScores.from_json(page.scores))
        truth = [Block.from_json(block).to_json() for block in page.truth]
        # The same blocks are another truth once they are a tree.
        levels = [len(scores[-1].levels)] if scores[-1].levels[1:] else []
        digest.update(json.dumps([str(page.capture_id), truth, list(scores[-1].bcubed), *levels]).encode())
        trained[page.trained_on] += 1
        assisted_on += page.assisted
        sources[page.truth_source] += 1
        for measure, figures in page.agreement.items():
            agreements[measure].append(figures["f1"])
    summary = summarise(scores) if scores else None
    ceiling = {measure: asdict(estimate(values)) for measure, values in agreements.items()}
    # MoB 0.1.0 kept some facts only for a run as a whole.
    is_known = "" not in sources
    return {
        "f1": summary.means[OVERALL]["f1"].mean if summary else None,
        "figures": summary.to_json() if summary else {},
        "ceiling": ceiling if is_known else run.ceiling,
        "trained_on": trained[True] + min(trained[None], run.trained_on),
        "assisted_on": assisted_on,
        "truth_sources": dict(sources) if is_known else run.truth_sources,
        "truth_digest": digest.hexdigest(),
    }


def replace_figures(run: Run, figures: Figures) -> list[str]:
    """Keeps the earlier ones, and gives the fields to save."""
    is_same = figures["truth_digest"] == run.truth_digest and run.edition in (None, figures["edition"])
    if run.f1 is not None and not is_same:
        earlier = {name: getattr(run, name) for name in _KEPT} | {"replaced_at": timezone.now().isoformat()}
        run.earlier_figures = [*run.earlier_figures, earlier]
    for name, value in figures.items():
        setattr(run, name, value)
    return [*figures, "earlier_figures"]


def headline(run: Run) -> Headline:
    boxes = run.summary.boxes if run.figures else None
    return {
        "map": boxes.map if boxes else None,
        "average_precision": boxes.ap_by_label if boxes else {},
        "min_confidence": run.arguments.get("min_confidence"),
        "assisted_on": run.assisted_on,
    }


def as_of(run: Run, edition: int | None) -> Run:
    """A copy, not to be saved, with the figures that the run had on that edition of its release."""
    if edition is None or edition == run.edition:
        return run
    for earlier in reversed(run.earlier_figures):
        if earlier["edition"] == edition:
            then = copy.copy(run)
            # Figures from before assisted labelling do not mention it.
            facts = {"assisted_on": 0, **earlier}
            for name in _KEPT:
                setattr(then, name, facts[name])
            return then
    known = [each for each in (*(earlier["edition"] for earlier in run.earlier_figures), run.edition) if each]
    message = _("This run has no figures for edition %(edition)s. Choose one of: %(editions)s.")
    raise InputError(message % {"edition": edition, "editions": ", ".join(map(str, known)) or "–"})


def _pages(run: Run) -> Iterator[RunPage]:
    """Always in one order, on which the digest and the intervals depend."""
    pages = counted_pages(run).defer("candidate")
    frozen = {}
    if run.release:
        rows = released_pages(run.release, run.split).order_by("pk").values_list("capture", "truth_source", "agreement")
        frozen = {capture_id: (source, agreement) for capture_id, source, agreement in rows}
    order = list(frozen if run.release else pages.order_by("capture").values_list("capture", flat=True))
    for batch in batches(order):
        found = {page.capture_id: page for page in pages.filter(capture__in=batch)}
        for page in (found[capture_id] for capture_id in batch if capture_id in found):
            page.truth_source, page.agreement = frozen.get(page.capture_id, (page.truth_source, page.agreement))
            yield page
