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
from repository.models import Capture, Status
from repository.paging import slice_of
from repository.visibility import capture_or_404, visible_captures

_MOST_LINES_NAMED = 20


@requires(Action.CAPTURE)
def add_page(request: HttpRequest) -> HttpResponse:
    initial = {"url": request.GET.get("url", ""), "place": request.GET.get("collection", "default")}
    form = PageForm(user_of(request), request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        url, file = form.cleaned_data["url"], form.cleaned_data["file"]
        try:
            if file:
                return _to_progress(ordering.order_file(form.order(), file.read(), file.name, url))
            return _to_progress(ordering.order_address(form.order(), url))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "capturing/add_page.html", {"form": form})


@requires(Action.CAPTURE)
@require_POST
def capture_again(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    page = capture_or_404(request.user, capture_id).page
    if not page.url:
        raise InputError(_("This page has no address. Add it again as a file."))
    return _to_progress(ordering.order_address(ordering.Order(user_of(request), page.collection), page.url))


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
        job = ordering.order_list(order, listed.addresses)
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


def _to_progress(capture: Capture) -> HttpResponse:
    """The job's page, which leads on to the editor."""
    return redirect(ordering.job_of(capture) or capture)
