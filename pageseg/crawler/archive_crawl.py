"""Crawling into one WARC file, in a run that goes on where it was stopped."""

import csv
import hashlib
import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from pageseg.corpus.work_folder import WorkFolder
from pageseg.crawler.archive_draft import ArchiveDraft
from pageseg.crawler.crawler import Crawler, Render, SiteDown
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.leads import Kind, Lead, State, skip_reasons
from pageseg.crawler.plan import Plan
from pageseg.crawler.step import Pause, Step
from pageseg.errors import InputError
from pageseg.fetch.guard import Guard
from pageseg.fetch.polite import Fetcher

_SUFFIXES = (".warc.gz", ".warc")
_MOST_UNSAVED_SECONDS = 1.0
_PATIENCE = 2.0
"""A longer wait than this, and than the delay, is a pause that the person hears of."""
_FAILURES = (State.FORBIDDEN, State.REFUSED, State.NOT_A_PAGE, State.TOO_LARGE, State.MISSING, State.FAILED)


@dataclass(frozen=True)
class Order:
    plan: Plan
    guard: Guard
    delay: float = 1.0
    with_files: bool = True
    render: Render | None = None
    render_flags: Mapping[str, object] = field(default_factory=dict)
    """What decides how `render` shows a page, by the names under which a change is reported."""


@dataclass(frozen=True)
class Report:
    counts: Mapping[State, int]
    skipped_list: Path | None
    failed_starts: list[Lead]

    @property
    def can_go_on(self) -> bool:
        """Its work is kept, for a higher limit of pages or to ask again for those that gave no answer."""
        return State.WAITING in self.counts or State.FAILED in self.counts


class Onlooker(Protocol):
    def began(self, frontier: FileFrontier, pages: int) -> None: ...

    def stepped(self, step: Step, pages: int) -> None: ...

    def paused(self, pause: Pause, reason: str) -> None:
        """`reason` is what the site does, as in "is busy"."""


def crawl_to_archive(order: Order, out: Path, onlooker: Onlooker, *, overwrite: bool = False) -> Report:
    """`out` appears only when it is whole. Whatever ends a run before that, the next goes on from its last commit."""
    if not out.name.lower().endswith(_SUFFIXES):
        raise InputError(f"{out} is not named as an archive. End the name in .warc.gz, or in .warc for a plain one.")
    with WorkFolder(out) as work:
        frontier = FileFrontier(work.database)
        draft = ArchiveDraft(work, frontier, out)
        if out.exists() and not overwrite and not draft.is_published():
            if not _pages(frontier):
                work.remove()
            raise InputError(f"{out} exists already. Give --overwrite to replace it, or another --out.")
        if not _can_resume(order, frontier, draft, out, overwrite=overwrite):
            frontier.clear()
            draft.forget()
        failed = [replace(lead, state=State.WAITING, tries=0, detail="") for lead in frontier.leads([State.FAILED])]
        frontier.save(failed, {"command": json.dumps(_marks(order)), "command ended": ""})
        fetcher = Fetcher(delay=order.delay, patience=max(order.delay, _PATIENCE), meanwhile=draft.pack)
        crawler = Crawler(order.plan, frontier, fetcher, order.guard, order.render, order.with_files)
        try:
            with draft:
                crawler.begin()
                onlooker.began(frontier, crawler.pages)
                _run(crawler, draft, onlooker, partial(_reason_for, frontier, fetcher))
            if not crawler.pages:
                raise InputError(f"No page could be taken, so {out} was not written. {_cause(frontier)}")
        except BaseException:
            if not crawler.pages:
                work.remove()
            raise
        report = _report(frontier, out)
        draft.publish()
        if report.can_go_on:
            frontier.save([], {"command ended": "yes"})
            work.database.commit()
        else:
            work.remove()
    return report


def _run(crawler: Crawler, draft: ArchiveDraft, onlooker: Onlooker, reason_for: Callable[[Pause], str]) -> None:
    saved_at = time.monotonic()
    try:
        while outcome := crawler.step():
            if isinstance(outcome, Pause):
                draft.commit()
                onlooker.paused(outcome, reason_for(outcome))
                time.sleep(outcome.seconds)
                continue
            draft.add(outcome)
            crawler.save(outcome)
            if time.monotonic() - saved_at >= _MOST_UNSAVED_SECONDS:
                draft.commit()
                saved_at = time.monotonic()
            onlooker.stepped(outcome, crawler.pages)
    except SiteDown:
        draft.commit()
        raise
    draft.commit()


def _reason_for(frontier: FileFrontier, fetcher: Fetcher, pause: Pause) -> str:
    if fetcher.is_busy(pause.url):
        return "is busy (status 429 or 503)"
    lead = frontier.first_waiting()
    return "failed, and is asked again" if lead and lead.not_before > time.time() else "sets a Crawl-delay"


def _can_resume(order: Order, frontier: FileFrontier, draft: ArchiveDraft, out: Path, *, overwrite: bool) -> bool:
    """False where the crawl starts from nothing. Work is thrown away only with `overwrite`, or after its archive."""
    has_ended = frontier.note("command ended")
    if not (pages := _pages(frontier)) or (has_ended and (overwrite or not draft.is_published())):
        return False
    earlier, limit = json.loads(frontier.note("command") or "{}"), order.plan.max_pages
    if changed := [name for name, mark in _marks(order).items() if earlier.get(name, mark) != mark]:
        problem = f"differs in {' and '.join(changed)}. Restore that to go on"
    elif limit is not None and has_ended and limit <= pages:
        problem = f"has ended, at {pages:,} pages. Raise --max-pages to go on"
    elif limit is not None and limit < pages:
        problem = f"has {pages:,} pages already. Give --max-pages {pages} to end it there"
    else:
        return True
    if overwrite:
        return False
    raise InputError(f"The earlier crawl into {out} {problem}, or give --overwrite to start again.")


def _marks(order: Order) -> dict[str, str]:
    """All that has decided on the addresses met so far. The limit of pages and the delay have not."""
    plan = order.plan
    settings = {
        "its addresses": sorted(plan.starts),
        "--max-depth": plan.max_depth,
        "--include": sorted(plan.include),
        "--exclude": sorted(plan.exclude),
        "--allow-host": sorted(plan.hosts),
        "--allow-private-addresses": order.guard.allow_private,
        "--no-files": not order.with_files,
        "--render": order.render is not None,
        **order.render_flags,
    }
    return {name: hashlib.sha256(json.dumps(value).encode()).hexdigest() for name, value in settings.items()}


def _pages(frontier: FileFrontier) -> int:
    return frontier.counts().get(State.PAGE, 0)


def _cause(frontier: FileFrontier) -> str:
    """The starts are saved first, so it is theirs where they have one."""
    reasons = skip_reasons()
    if lead := next(frontier.leads(reasons), None):
        return f"{lead.url}: {lead.detail or reasons[lead.state] + '.'}"
    return "The sitemap, feed or list names no page. Give the address of one."


def _report(frontier: FileFrontier, out: Path) -> Report:
    counts, reasons = frontier.counts(), skip_reasons()
    listed = out.with_name(f"{out.name}.skipped.csv")
    if has_skipped := bool(counts.keys() & reasons.keys()):
        with listed.open("w", encoding="utf-8", errors="replace", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(("url", "state", "reason", "detail"))
            rows.writerows((lead.url, lead.state, reasons[lead.state], lead.detail) for lead in frontier.leads(reasons))
    else:
        listed.unlink(missing_ok=True)
    failed = [lead for lead in frontier.leads((*_FAILURES, State.BAD_LISTING)) if lead.kind == Kind.START]
    return Report(counts, listed if has_skipped else None, failed)
