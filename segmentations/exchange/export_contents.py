"""What an export from the site holds. It downloads only while its owner may still see all of that."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.models import Job
from pageseg.errors import InputError
from repository.file_names import update_names
from repository.models import Capture
from repository.visibility import visible_captures, visible_collections
from segmentations.exchange.job_files import loss_of
from segmentations.exchange.models import Cause, HeldCapture, JobFile
from segmentations.visibility import captures_with_visible_blocks


class ExportContents:
    """Is told of each batch before that is written, so that an erasure finds an export that is under way."""

    def __init__(self, job: Job) -> None:
        self._subject = job.subject
        JobFile.objects.filter(subject=job.subject).delete()
        self._row = JobFile.objects.create(subject=job.subject, collection_id=job.collection_id or 0)
        self._authors: set[int] = set()
        self._named: set[int] = set()

    def add(self, held: Mapping[UUID, set[str]], unblinded: set[UUID], authors: set[int], named: set[int]) -> None:
        """Call with the captures locked. `held` has each one's segmentations. `authors` and `named` are accounts.

        `unblinded` are the captures on which the viewer sees other people's work.
        """
        self._authors.update(authors)
        self._named.update(named)
        self._update(authors=sorted(self._authors), named=sorted(self._named))
        shown = {pk for pk in unblinded if held[pk]}
        HeldCapture.objects.bulk_create(
            HeldCapture(holder=self._row, capture_id=pk, segmentations=list(work), shows_others=pk in shown)
            for pk, work in held.items()
        )

    def add_copies(self, capture_ids: Iterable[UUID]) -> None:
        """Call with the captures locked. Their blocks are a release's, which outlive the work behind them."""
        HeldCapture.objects.bulk_create(
            HeldCapture(holder=self._row, capture_id=pk, shows_others=True) for pk in capture_ids
        )

    def keep(self, file: str) -> None:
        # An account may have been closed after its name was read, and before it was noted here.
        if _any_of(User.objects.exclude(data_set=""), self._named):
            raise _refusal(Cause.ACCOUNT.label)
        self._update(file=file)

    def _update(self, **changes: object) -> None:
        if loss := loss_of(self._subject):
            raise _refusal(loss)
        if not update_names(JobFile.objects.filter(pk=self._row.pk), **changes):
            raise _refusal(_("Its collection has been deleted."))


def export_file(export: Job, viewer: User) -> str:
    """The name of a finished export's file. An admin who asks for somebody else's must see all of it too."""
    held = JobFile.objects.filter(subject=export.subject).first()
    if loss := loss_of(export.subject):
        raise _refusal(loss)
    if held is None or not held.file or export.owner is None:
        raise _refusal(_("Its file is no longer kept."))
    for person in {export.owner, viewer}:
        _ensure_visible(held, person)
    return held.file


def _ensure_visible(held: JobFile, person: User) -> None:
    def any_beyond(rows: QuerySet[HeldCapture], allowed: QuerySet[Capture]) -> bool:
        return rows.filter(~Exists(allowed.filter(pk=OuterRef("capture_id")))).exists()

    if not visible_collections(person).filter(pk=held.collection_id).exists():
        raise _refusal(_("Its collection is now for members only."))
    if any_beyond(held.captures.all(), visible_captures(person)):
        raise _refusal(_("A page in it has been taken down, or moved out of your sight."))
    if any_beyond(held.captures.filter(shows_others=True), captures_with_visible_blocks(person)):
        raise _refusal(_("A page in it is now being segmented blind."))
    if _any_of(User.objects.filter(suspended=True), held.authors):
        raise _refusal(_("Somebody whose work is in it has been suspended."))


def _any_of(people: QuerySet[User], ids: Iterable[int]) -> bool:
    return people.filter(pk__in=list(ids)).exists()


def _refusal(reason: object) -> InputError:
    return InputError(_("This export cannot be downloaded. %(reason)s Start a new one.") % {"reason": reason})
