"""For commands that work on a stored collection: finding it, and seeing a job through. Start Django first."""

from django.db.models import Q
from django.utils.text import slugify
from tqdm import tqdm

from jobs.models import Job, State
from jobs.progress import Progress
from jobs.runner import run_to_end
from pageseg.errors import InputError
from repository.models import Collection
from repository.names import is_called


def collection_named(name: str) -> Collection:
    """By its slug or its name."""
    for match in (Q(slug=name), Q(name__iexact=name), Q(slug=slugify(name))):
        found = Collection.objects.filter(match).first()
        if found and (found.slug == name or is_called(name, found.name, found.slug)):
            return found
    known = ", ".join(Collection.objects.values_list("slug", flat=True)[:30])
    raise InputError(f'There is no collection "{name}". Choose one of: {known}.')


def finish_job(job: Job | None, unit: str = "page", *, show_progress: bool = True) -> None:
    """Runs the job here, or follows it if a worker was quicker. A failure raises InputError."""
    if job is None:
        return
    with tqdm(unit=f" {unit}s", disable=None if show_progress else True, leave=False) as bar:

        class ShownProgress(Progress):
            def update(self, done: int, total: int, message: str = "") -> None:
                super().update(done, total, message)
                show(done, total)

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        run_to_end(job, ShownProgress(job), lambda: show(job.done, job.total))
    if job.state == State.FAILED:
        raise InputError(job.error)
