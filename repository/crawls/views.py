from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.form_errors import errors_shown_on
from accounts.models import User
from accounts.permissions import Action, requires, user_of
from pageseg.address_keys import address_of
from pageseg.crawler.leads import State, skip_reasons
from pageseg.errors import InputError
from repository.crawls import crawl_lifecycle
from repository.crawls.forms import ResumeForm, SiteForm
from repository.crawls.limits import most_pages
from repository.crawls.report import reasons_by_outcome, report_of
from repository.crawls.visibility import crawl_or_404, listed_crawls, visible_leads
from repository.list_pages import slice_of
from repository.models import Crawl, CrawlLead, CrawlStatus
from repository.visibility import visible_pages

_ADDRESSES_AT_ONCE = 100
_HARMLESS = {State.WAITING, State.REPEATED}


@requires(Action.CAPTURE)
def add_site(request: HttpRequest) -> HttpResponse:
    initial, came_from = {"urls": request.GET.get("url", "")}, request.GET.get("collection", "")
    form = SiteForm(user_of(request), request.POST or None, initial=initial, came_from=came_from)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(crawl_lifecycle.start_crawl(form.order(), form.plan()))
    return render(request, "crawls/add_site.html", {"form": form})


@requires(Action.CAPTURE)
def crawls(request: HttpRequest) -> HttpResponse:
    everybodys = request.GET.get("all") == "true"
    shown = slice_of(request, listed_crawls(user_of(request), everybodys=everybodys))
    context = {
        "slice": shown,
        "reports": [report_of(each) for each in shown.items],
        "everybodys": everybodys,
    }
    return render(request, "crawls/crawls.html", context)


@requires(Action.CAPTURE)
def crawl(request: HttpRequest, crawl_id: UUID) -> HttpResponse:
    user = user_of(request)
    found = crawl_or_404(user, crawl_id)
    added = visible_pages(user).filter(crawl_leads__crawl=found, crawl_leads__outcome=State.PAGE)
    report = report_of(found)
    context = {
        "crawl": found,
        "report": report,
        "slice": slice_of(request, added.select_related("cover")),
        "skipped_starts": _skipped_starts(user, found),
        "may_rise": found.max_pages < most_pages(user),
        "form": ResumeForm(user, initial={"max_pages": min(report.higher_limit, most_pages(user))}),
    }
    return render(request, "crawls/crawl.html", context)


@requires(Action.CAPTURE)
def addresses(request: HttpRequest, crawl_id: UUID) -> HttpResponse:
    found, outcome = crawl_or_404(user_of(request), crawl_id), request.GET.get("outcome", "")
    if (title := _title_of(found, outcome)) is None:
        return redirect(found)
    leads = visible_leads(user_of(request), found).filter(outcome=outcome).select_related("page")
    shown = Paginator(leads, _ADDRESSES_AT_ONCE).get_page(request.GET.get("page"))
    hidden = report_of(found).counts.get(outcome, 0) - shown.paginator.count
    context = {"crawl": found, "title": title, "shown": shown, "hidden": max(hidden, 0)}
    return render(request, "crawls/addresses.html", context)


@requires(Action.CAPTURE)
@require_POST
def stop(request: HttpRequest, crawl_id: UUID) -> HttpResponse:
    return redirect(crawl_lifecycle.stop_crawl(user_of(request), crawl_or_404(user_of(request), crawl_id)))


@requires(Action.CAPTURE)
@require_POST
def resume(request: HttpRequest, crawl_id: UUID) -> HttpResponse:
    found, form = crawl_or_404(user_of(request), crawl_id), ResumeForm(user_of(request), request.POST)
    if not form.is_valid():
        messages.error(request, f"{form['max_pages'].label}: {form['max_pages'].errors[0]}")
        return redirect(found)
    try:
        crawl_lifecycle.resume_crawl(user_of(request), found, form.cleaned_data["max_pages"])
    except (InputError, PermissionDenied) as error:
        messages.error(request, str(error))
    return redirect(found)


@requires(Action.CAPTURE)
@require_POST
def delete(request: HttpRequest, crawl_id: UUID) -> HttpResponse:
    crawl_lifecycle.delete_crawl(user_of(request), crawl_or_404(user_of(request), crawl_id))
    messages.success(request, _("The crawl is deleted. Its pages stay in the collection."))
    return redirect("crawls")


def _skipped_starts(user: User, crawl: Crawl) -> list[tuple[CrawlLead, str]]:
    """What the person typed and came to nothing, each with why."""
    reasons = skip_reasons()
    starts = visible_leads(user, crawl).filter(key__in=[address_of(start).key for start in crawl.starts])
    return [(lead, reasons[State(lead.state)]) for lead in starts if lead.state in reasons.keys() - _HARMLESS]


def _title_of(crawl: Crawl, outcome: str) -> str | None:
    if outcome == State.WAITING and crawl.status != CrawlStatus.DONE:
        return _("Still to visit")
    return reasons_by_outcome().get(outcome)
