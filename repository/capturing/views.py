from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import audit
from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository.capturing import ordering
from repository.capturing.forms import ListForm, PageForm
from repository.jobs.service import visible_jobs
from repository.models import Capture, Status
from repository.paging import slice_of
from repository.visibility import capture_or_404, visible_captures

_MOST_LINES_NAMED = 20


@requires(Action.CAPTURE)
def add_page(request: HttpRequest) -> HttpResponse:
    """An address that is there already is offered first. The offer's button sends the form anew, with `again`."""
    asked = request.GET
    initial = {"url": asked.get("url", ""), "place": asked.get("collection", "default"), "device": asked.get("device")}
    form = PageForm(user_of(request), request.POST or None, request.FILES or None, initial=initial)
    known = None
    if form.is_valid():
        url, file, order = form.cleaned_data["url"], form.cleaned_data["file"], form.order()
        try:
            if file:
                return _to_progress(request, ordering.order_file(order, file.read(), file.name, url))
            known = None if "again" in request.POST else ordering.known_captures(order, [url]).first()
            if known is None:
                return _to_progress(request, ordering.order_address(order, url))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "capturing/add_page.html", {"form": form, "known": known})


@requires(Action.CAPTURE)
@require_POST
def capture_again(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    return _to_progress(request, ordering.order_again(capture_or_404(request.user, capture_id), user_of(request)))


@requires(Action.CAPTURE)
@require_POST
def retry(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    ordering.retry(capture, user_of(request))
    return redirect(capture)


@requires(Action.CAPTURE_IN_BULK)
def manage(request: HttpRequest) -> HttpResponse:
    form = ListForm(user_of(request), request.POST or None, initial={"place": request.GET.get("collection", "default")})
    if form.is_valid():
        listed, order = form.cleaned_data["addresses"], form.order()
        again = form.cleaned_data["again"]
        if not again and (known := ordering.known_captures(order, listed.addresses).values("page").distinct().count()):
            messages.info(
                request, _("Pages that are already there, and were left as they are: %(count)s.") % {"count": known}
            )
        job = ordering.order_list(order, listed.addresses, again=again)
        audit.record(order.supplier, "capture.list", order.collection.slug, addresses=len(listed.addresses))
        if listed.skipped:
            lines = ", ".join(map(str, listed.skipped[:_MOST_LINES_NAMED])) + "…" * (
                len(listed.skipped) > _MOST_LINES_NAMED
            )
            messages.warning(
                request, _("These lines hold no address, and were left out: %(lines)s.") % {"lines": lines}
            )
        return redirect(job)
    captures = visible_captures(request.user)
    context = {
        "form": form,
        "waiting": captures.filter(status=Status.PENDING).count(),
        "slice": slice_of(request, captures.filter(status=Status.FAILED).select_related("page__collection")),
    }
    return render(request, "capturing/manage.html", context)


@requires(Action.CAPTURE_IN_BULK)
@require_POST
def retry_all(request: HttpRequest) -> HttpResponse:
    for capture in visible_captures(request.user).filter(status=Status.FAILED).select_related("page__collection"):
        ordering.retry(capture, user_of(request), ordering.LIST_PRIORITY)
    return redirect("manage-captures")


def _to_progress(request: HttpRequest, capture: Capture) -> HttpResponse:
    """The job's page, which leads on to the editor. Somebody else's job is followed on the capture's page."""
    job = ordering.job_of(capture)
    return redirect(job if job and visible_jobs(request.user).filter(pk=job.pk).exists() else capture)
