"""The tables of runs, which the pages, the downloads and the commands share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.formats import get_format, number_format
from django.utils.http import content_disposition_header
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from evaluation.leaderboard import Standing
from evaluation.models import Run, RunPage, Split, SplitBy
from evaluation.release_notices import notices_of_test_pages
from evaluation.results import Pairing
from evaluation.run_figures import as_of
from pageseg.errors import InputError
from pageseg.metrics import tables
from pageseg.metrics.estimates import Estimate
from pageseg.metrics.page_scores import OVERALL, PageScores
from pageseg.metrics.table import Table
from pageseg.metrics.table_document import to_document
from segmentations.overlays import labels_by_slug

_LONGEST_TITLE = 70


def run_table(run: Run, name: str, pages: QuerySet[RunPage], edition: int | None = None) -> Table:
    """`pages` are those of the run's that the reader may see."""
    if name == "pages" and edition not in (None, run.edition):
        raise InputError(_("Only the means and the labels are kept of an earlier edition. Ask for one of those."))
    run = as_of(run, edition)
    if run.f1 is None or name not in ("means", "levels", "labels", "ap", "pages"):
        raise Http404
    if name == "pages":
        return pages_table(run, worst_first(pages).iterator())
    return {"means": means_table, "levels": levels_table, "labels": labels_table, "ap": ap_table}[name](run)


def means_table(run: Run) -> Table:
    ceiling = ceiling_of(run)
    notes = (*_level_notes([run]), *_people_notes(ceiling), *_run_notes(run), *_split_notes(run), *crossing_notes(run))
    return _for_reader(tables.means_table(run.summary, ceiling), *notes)


def levels_table(run: Run) -> Table:
    return _for_reader(tables.levels_table(run.summary, ceiling_of(run)), *_run_notes(run))


def labels_table(run: Run) -> Table:
    return _for_reader(tables.labels_table(run.summary, _label_titles()), *_run_notes(run))


def ap_table(run: Run) -> Table:
    if run.summary.boxes:
        note = _(
            "AP is COCO's average precision of boxes, at IoU 0.50 to 0.95. It counts a page's 100 most confident "
            "blocks of each label. A block matches only one with the same label, except in the last row."
        )
    else:
        note = _("This run was scored before MoB gave average precision. Score it again to get it.")
    return _for_reader(tables.ap_table(run.summary.boxes, _label_titles()), note, *bias_notes(run))


def _label_titles() -> dict[str, str]:
    return {slug: label.name for slug, label in labels_by_slug().items()}


def worst_first(pages: QuerySet[RunPage]) -> QuerySet[RunPage]:
    return pages.select_related("capture__page").defer("truth", "candidate").order_by("-left_out", "f1", "pk")


def pages_table(run: Run, pages: Iterable[RunPage]) -> Table:
    rows = (
        (
            page.capture.page.url or page.capture.page.source_id,
            Truncator(str(page)).chars(_LONGEST_TITLE),
            PageScores.from_json(page.scores),
        )
        for page in pages
    )
    return _for_reader(tables.pages_table(rows), *_run_notes(run))


def comparison_table(pairing: Pairing) -> Table:
    run, other = pairing.run, pairing.other
    notes = [_("The F1 of %(run)s minus that of %(other)s, with its 95%% interval.") % {"run": run, "other": other}]
    if run.truth_digest != other.truth_digest:
        notes.append(
            _(
                "These runs differ in their pages or their ground truth. "
                "Only the pages that both have are compared, each against its own run's truth."
            )
        )
    notes += _run_notes(run) + _run_notes(other)
    return _for_reader(tables.comparison_table(pairing.comparisons), *notes)


def leaderboard_table(standings: Sequence[Standing], *, with_crossings: bool = True) -> Table:
    """A page leaves the `crossing_notes` out, and shows them as warnings."""
    entries = [replace(entry_of(each.run), is_outdated=each.outdated, rank=each.rank) for each in standings]
    ceiling = board_ceiling(standings)
    note = (
        _(
            "Overall F1 is the mean over pixels, nodes and characters, with its 95%% interval. "
            "A run has no rank if it was trained on these pages, assisted their ground truth, "
            "or was scored against an earlier ground truth."
        )
        % {}
    )
    return _for_reader(
        tables.results_table(entries, ceiling),
        note,
        *_confidence_notes(each.run for each in standings),
        *_level_notes(each.run for each in standings),
        *_people_notes(ceiling),
        *(_split_notes(standings[0].run) if standings else ()),
        *(crossing_notes(standings[0].run) if standings and with_crossings else ()),
    )


def entry_of(run: Run) -> tables.Entry:
    owner = run.owner.name if run.owner else None
    return tables.Entry(str(run), run.summary, run.trained_on, owner=owner, assisted_on=run.assisted_on)


def board_ceiling(standings: Sequence[Standing]) -> dict[str, Estimate]:
    """That of the newest run on the ground truth that the ranks are for."""
    current = [standing.run for standing in standings if not standing.outdated]
    return ceiling_of(max(current, key=lambda run: run.pk)) if current else {}


def ceiling_of(run: Run) -> dict[str, Estimate]:
    return {measure: Estimate(**each) for measure, each in run.ceiling.items()}


def download(table: Table, stem: str, format_name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.{format_name}")}
    if format_name == "csv":
        return HttpResponse(table.to_csv(), "text/csv; charset=utf-8", headers=headers)
    if format_name == "tex":
        return HttpResponse(table.to_latex(), "application/x-tex; charset=utf-8", headers=headers)
    if format_name == "json":
        return JsonResponse(to_document(table))
    raise Http404


def _for_reader(table: Table, *notes: str) -> Table:
    return replace(table, notes=notes, decimal_mark=get_format("DECIMAL_SEPARATOR"))


def _level_notes(runs: Iterable[Run]) -> list[str]:
    note = _(
        "The blocks are nested, so a page's figures are means over the levels of its ground truth. "
        "A level's figure is the overall one on the pages that have that level."
    )
    return [note] if any("levels" in run.figures for run in runs) else []


def _split_notes(run: Run) -> list[str]:
    if not (run.split and run.release):
        return []
    note = _(
        "The release is split by page, so its test pages may share their templates with its training pages. "
        "Scores on them are higher than on an unseen site."
    )
    return [note] if run.release.split_by == SplitBy.PAGE else []


def crossing_notes(run: Run) -> list[str]:
    """Whether a model may have met the test pages in another export or release."""
    return list(notices_of_test_pages(run.release)) if run.release and run.split == Split.TEST else []


def _people_notes(ceiling: dict[str, Estimate]) -> list[str]:
    if not ceiling:
        return []
    count = ceiling[OVERALL].pages
    note = ngettext(
        "The people's figure is their agreement with each other on the %(count)s page that several segmented.",
        "The people's figure is their agreement with each other on the %(count)s pages that several segmented.",
        count,
    )
    return [note % {"count": count}]


def _run_notes(run: Run) -> list[str]:
    return [*_confidence_notes([run]), *bias_notes(run)]


def _confidence_notes(runs: Iterable[Run]) -> list[str]:
    names = defaultdict(list)
    for run in runs:
        if least := run.arguments.get("min_confidence"):
            names[least].append(str(run))
    note = _("Of the blocks of %(run)s, mAP counts all, and the other measures those of confidence %(least)s or more.")
    return [note % {"run": ", ".join(own), "least": number_format(least)} for least, own in names.items()]


def bias_notes(run: Run) -> list[str]:
    """Why it has no rank, if that lies with the algorithm."""
    trained = _("%(run)s was trained on %(count)s of its %(total)s pages, which flatters it.")
    assisted = _(
        "The ground truth of %(count)s of %(total)s pages began from the blocks of %(run)s, which flatters it."
    )
    return [
        note % {"run": run, "count": count, "total": run.figures["pages"]}
        for note, count in ((trained, run.trained_on), (assisted, run.assisted_on))
        if count
    ]
