from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from jobs.models import State
from pageseg.errors import InputError
from repository.capturing import capture_order
from repository.capturing.forms import ListForm, PageForm
from repository.capturing.list_jobs import LIST_JOB, order_list, report_of
from repository.ids import parse_id
from repository.list_pages import slice_of
from repository.models import Capture, Status
from repository.visibility import capture_or_404, listed_collections, visible_captures
from repository.visible_jobs import visible_jobs


@requires(Action.CAPTURE)
def add_page(request: HttpRequest) -> HttpResponse:
    """An address that is there already is offered first. The offer's button sends the form anew, with `again`."""
    asked, came_from = request.GET, request.GET.get("collection", "")
    initial = {"url": asked.get("url", ""), "device": asked.get("device")}
    form = PageForm(user_of(request), request.POST or None, request.FILES or None, initial=initial, came_from=came_from)
    known = None
    if form.is_valid():
        url, file, order = form.cleaned_data["url"], form.cleaned_data["file"], form.order()
        with errors_shown_on(form):
            if file:
                return _to_progress(request, capture_order.order_file(order, file.read(), file.name, url))
            known = None if "again" in request.POST else capture_order.known_captures(order, [url]).first()
            if known is None:
                return _to_progress(request, capture_order.order_address(order, url))
    return render(request, "capturing/add_page.html", {"form": form, "known": known})


@requires(Action.CAPTURE)
@require_POST
def capture_again(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    return _to_progress(request, capture_order.order_again(capture_or_404(request.user, capture_id), user_of(request)))


@requires(Action.CAPTURE)
@require_POST
def retry(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture = capture_or_404(request.user, capture_id)
    if capture.status != Status.FAILED:
        messages.info(request, _("This capture has not failed, or is being tried again already."))
    capture_order.retry(capture, user_of(request))
    return redirect(capture)


@requires(Action.CAPTURE_IN_BULK)
def manage(request: HttpRequest) -> HttpResponse:
    form = ListForm(user_of(request), request.POST or None, came_from=request.GET.get("collection", ""))
    if form.is_valid():
        return redirect(order_list(form.order(), form.cleaned_data["addresses"], again=form.cleaned_data["again"]))
    lists = visible_jobs(request.user).filter(kind=LIST_JOB, state=State.DONE)
    finished = lists.filter(pk=job_id).first() if (job_id := parse_id(request.GET.get("list", ""))) else None
    context = {
        "form": form,
        "report": finished and report_of(finished),
        "waiting": visible_captures(request.user).filter(status=Status.PENDING).count(),
        "slice": slice_of(request, _failed_captures(request)),
    }
    return render(request, "capturing/manage.html", context)


@requires(Action.CAPTURE_IN_BULK)
@require_POST
def retry_all(request: HttpRequest) -> HttpResponse:
    refusals: Counter[str] = Counter()
    for capture in _failed_captures(request):
        try:
            capture_order.retry(capture, user_of(request), capture_order.LIST_PRIORITY)
        except (PermissionDenied, InputError) as error:
            refusals[str(error)] += 1
    for reason, count in refusals.items():
        messages.warning(request, _("Not tried again: %(count)s. %(reason)s") % {"count": count, "reason": reason})
    return redirect(reverse("manage-captures", query=request.GET))


def _failed_captures(request: HttpRequest) -> QuerySet[Capture]:
    failed = visible_captures(request.user).filter(status=Status.FAILED).select_related("page__collection")
    return failed.filter(page__collection__in=listed_collections(request.user))


def _to_progress(request: HttpRequest, capture: Capture) -> HttpResponse:
    """The job's page, which leads on to the editor. Somebody else's job is followed on the capture's page."""
    job = capture_order.job_of(capture)
    return redirect(job if job and visible_jobs(request.user).filter(pk=job.pk).exists() else capture)
