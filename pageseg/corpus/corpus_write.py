"""Stripping pages into one file, in a run that goes on where it was stopped."""

import hashlib
import os
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from pageseg.corpus.inputs import Sources
from pageseg.corpus.row_files import Writer, line_of, writer_for
from pageseg.corpus.work_folder import WorkFolder
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.files.kinds import Notice, OnSkip
from pageseg.limits import max_nodes
from pageseg.mining.main_text.extract import Options
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.model_file import write_text_model
from pageseg.mining.main_text.template import Template
from pageseg.mining.site_templates.batch import PageSet, Progress
from pageseg.mining.site_templates.page_store import Message, PageStore
from pageseg.mining.site_templates.template_file import write_templates

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that decides the rows."""

    sources: Sequence[str]
    guard: Guard | None
    options: Options
    clustering: str
    known: Sequence[Template]


def write_corpus(
    recipe: Recipe,
    out: Path,
    on_skip: OnSkip,
    *,
    overwrite: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> int:
    """The number of rows. `out` appears only when it is whole. `on_skip` also hears again what earlier runs told it."""
    write, sources = writer_for(out), Sources(recipe.sources, recipe.guard, out)
    with WorkFolder(out) as work:
        store = PageStore(work.database)
        if out.exists() and not overwrite and not store.fact("written"):
            if not store.fact("marks"):
                work.remove()
            raise InputError(f"{out} exists already. Give --overwrite to replace it, or another --out.")
        if _take_up(store, _marks(recipe, sources), out, overwrite=overwrite, can_resume=not sources.has_stream()):
            count, left = store.page_count(), len(store.pages_without_row())
            on_skip(str(out), Notice(f"Resuming. Pages read: {count:,}. Pages stripped: {count - left:,}."))
            for message in store.messages():
                on_skip(*message)
        with PageSet(recipe.options, jobs, progress, store) as pages:
            pages.read_entries(sources.entries(store), on_skip).learn(recipe.clustering, recipe.known)
            for number, result in pages.results():
                store.add_row(number, result if isinstance(result, Message) else line_of(result.as_row()))
        store.record("stripped")
        if count := store.row_count():
            _publish(work, store, write, out)
        work.remove()
    if not count:
        raise InputError(f"No page could be read, so {out} was not written.")
    return count


def _take_up(store: PageStore, marks: dict[str, str], out: Path, *, overwrite: bool, can_resume: bool) -> bool:
    """Whether the store holds work of this same run. If not, it is made ready for a new one."""
    earlier = store.fact("marks") or marks
    changed = [name for name, mark in marks.items() if earlier.get(name) != mark]
    has_work = store.page_count() > 0
    if has_work and can_resume and not changed:
        return True
    if has_work and changed and not overwrite:
        raise InputError(
            f"An unfinished run on {out} differs in {' and '.join(changed)}."
            " Restore that to resume it, or give --overwrite to start again."
        )
    store.clear()
    store.record("marks", marks)
    return False


def _marks(recipe: Recipe, sources: Sources) -> dict[str, str]:
    """By the name under which a change is reported."""
    options = {f"--{each.name}": _mark(getattr(recipe.options, each.name)) for each in fields(Options)}
    code = sorted(file for pattern in ("*.py", "*.npz") for file in _PACKAGE.rglob(pattern))
    return options | {
        "its sources or their files": sources.digest(),
        "--clustering": recipe.clustering,
        "--template": _digest(write_templates([template]) for template in recipe.known),
        "--offline or --allow-private-addresses": repr(recipe.guard),
        "MOB_MAX_NODES": str(max_nodes()),
        "the version of MoB": _digest(file.read_bytes() for file in code),
    }


def _mark(value: object) -> str:
    return _digest([write_text_model(value) if isinstance(value, TextModel) else pickle.dumps(value, 5)])


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


def _publish(work: WorkFolder, store: PageStore, write: Writer, out: Path) -> None:
    try:
        with work.draft.open("wb") as file:
            write(store.lines(), file)
            file.flush()
            os.fsync(file.fileno())
        # From here on, the file at `out` may be this run's own.
        store.record("written")
        work.draft.replace(out)
    finally:
        work.draft.unlink(missing_ok=True)
