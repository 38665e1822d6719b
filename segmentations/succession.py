"""Which segmentation took the place of which. A revision may be at another granularity, or on another version."""

from collections.abc import Mapping
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.rules import Problem, Refusal
from repository.models import Capture
from segmentations.models import Kind, Segmentation


def same_line(segmentation: Segmentation) -> QuerySet[Segmentation]:
    """Its maker's work on that capture and granularity, of which at most one is current."""
    return _by_its_maker(segmentation, capture=segmentation.capture_id, granularity=segmentation.granularity)


def history(segmentation: Segmentation) -> QuerySet[Segmentation]:
    """Its author's revisions of the same work, earlier or later. What is set aside goes with its line, and has no past.

    Several people may have stored revisions under a reference's or an algorithm's name.
    """
    if segmentation.is_set_aside:
        return same_line(segmentation).filter(is_set_aside=True)
    successors = _successors(segmentation)
    if segmentation.pk not in successors:
        return Segmentation.objects.none()
    latest = _last(segmentation.pk, successors)
    chain = Segmentation.objects.filter(pk__in=[pk for pk in successors if _last(pk, successors) == latest])
    set_aside = same_line(chain.defer("blocks", "warnings").get(pk=latest)).filter(is_set_aside=True)
    return (chain | set_aside).filter(author=segmentation.author_id)


def last_set_aside() -> Q:
    """Matches a person's work that does not count, unless they have sent more on that capture and granularity."""
    line = {field: OuterRef(field) for field in ("capture", "granularity", "author", "kind")}
    return Q(~Exists(Segmentation.objects.filter(**line, revision__gt=OuterRef("revision"))), is_set_aside=True)


def work_to_replace(capture: Capture, author: User | None, named_id: UUID) -> Segmentation | None:
    """The current work that an upload's `replaces` stands for, or None once that is withdrawn. Raises Refusal."""
    light = Segmentation.objects.select_related("capture__page__collection").defer("blocks", "warnings")
    named = light.filter(pk=named_id).first()
    if named is None:
        return None
    if named.kind != Kind.MANUAL or author is None or named.author_id != author.pk:
        message = _("Only a segmentation that you drew can be replaced. Name one of your own, or leave “replaces” out.")
    elif named.capture.page_id != capture.page_id:
        message = _("The segmentation to replace is on another page. Name one on this page, or leave “replaces” out.")
    elif named.capture.device != capture.device:
        message = _("The segmentation to replace is of another device's view. Send this one as new work.")
    elif named.is_current:
        return named
    else:
        current = light.filter(is_current=True)
        in_line = current.filter(pk__in=same_line(named).values("pk")).first()
        return in_line or current.filter(pk=_last(named.pk, _successors(named))).first()
    raise Refusal(Problem("cannot_replace", message, field="replaces"))


def close_gaps(gone: Mapping[UUID, UUID | None], staying: QuerySet[Segmentation]) -> list[Segmentation]:
    """After an erasure, given the successor of each that is gone. Gives the revisions that are current again."""
    restored = []
    bereft = staying.filter(replaced_by__isnull=False).select_related("capture__page__collection")
    for each in bereft.defer("blocks", "warnings").order_by("-revision"):
        successor = each.replaced_by
        if successor not in gone:
            continue
        while successor and successor in gone:
            successor = gone[successor]
        successor = successor or same_line(each).filter(is_current=True).values_list("pk", flat=True).first()
        Segmentation.objects.filter(pk=each.pk).update(replaced_by=successor, is_current=successor is None)
        if successor is None:
            restored.append(each)
    return restored


def elect_reference(reference: Segmentation) -> Segmentation | None:
    """Makes current the newest of its line whose author is not suspended, if any. Call with its capture locked."""
    line = same_line(reference).filter(is_set_aside=False).defer("blocks", "warnings")
    newest = line.exclude(author__suspended=True).order_by("-revision").first()
    if newest and not newest.is_current:
        line.filter(is_current=True).update(is_current=False, replaced_by=newest.pk)
        line.filter(pk=newest.pk).update(is_current=True, replaced_by=None)
        newest.is_current, newest.replaced_by = True, None
    return newest


def _by_its_maker(segmentation: Segmentation, **where: object) -> QuerySet[Segmentation]:
    maker = ("author_id",) if segmentation.kind == Kind.MANUAL else ("name", "version")
    return Segmentation.objects.filter(**where, **{name: getattr(segmentation, name) for name in ("kind", *maker)})


def _successors(segmentation: Segmentation) -> dict[UUID, UUID | None]:
    on_page = _by_its_maker(segmentation, capture__page=segmentation.capture.page_id)
    return dict(on_page.values_list("pk", "replaced_by"))


def _last(pk: UUID, successors: Mapping[UUID, UUID | None]) -> UUID:
    while (successor := successors.get(pk)) and successor in successors:
        pk = successor
    return pk
