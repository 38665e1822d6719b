"""A person's watches, and a watch's news, pages and log."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Max, Min, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.permissions import Action, requires, user_of
from repository.ids import parse_id
from repository.list_pages import slice_of
from repository.models import Page
from repository.pages import matching
from watches import limits
from watches.baselines import baseline_of
from watches.models import Watch, WatchedPage
from watches.visibility import visible_checks, visible_notices, visible_watched_pages, visible_watches, watch_or_404
from watches.vocabulary import Outcome
from watches.watch_settings import focus_of
from watches.watchers import feed_path

_ROWS = 50
_IN_TROUBLE = ~Q(trouble="") | Q(down_since__isnull=False)
_SUMMARY = {
    "count": Count("pk"),
    "in_trouble": Count("pk", filter=_IN_TROUBLE),
    "last_check": Max("checked_at"),
    "next_check": Min("due_at"),
}


def pages_of(request: HttpRequest, watch: Watch) -> QuerySet[WatchedPage]:
    return visible_watched_pages(request.user).filter(watch=watch).select_related("page")


def chosen_page(request: HttpRequest, watch: Watch) -> WatchedPage | None:
    """The one that the address names in `of`, if it names any."""
    if not request.GET.get("of"):
        return None
    if watched := pages_of(request, watch).filter(page=parse_id(request.GET["of"])).first():
        return watched
    raise Http404


@requires(Action.CAPTURE)
def watches(request: HttpRequest) -> HttpResponse:
    shown = slice_of(request, visible_watches(request.user), _ROWS)
    pages = visible_watched_pages(request.user).filter(watch__in=[each.pk for each in shown.items])
    summaries = {each["watch"]: each for each in pages.values("watch").annotate(**_SUMMARY)}
    context = {
        "slice": shown,
        "rows": [(each, summaries.get(each.pk)) for each in shown.items],
        "feed": request.build_absolute_uri(feed_path(user_of(request))),
    }
    return render(request, "watches/list.html", context)


@requires(Action.CAPTURE)
def overview(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch = watch_or_404(request.user, watch_id)
    pages = pages_of(request, watch)
    only = pages.first() if watch.page_id else None
    is_waiting = Q(due_at__lte=timezone.now())
    notices = visible_notices(request.user).filter(watch=watch).prefetch_related("page")
    context = {
        "watch": watch,
        "only": only,
        "version": baseline_of(only) if only else None,
        "summary": pages.aggregate(**_SUMMARY, waiting=Count("pk", filter=is_waiting)),
        "focus": focus_of(watch) if watch.is_in_sight else None,
        "slice": slice_of(request, notices, 10),
        "notice_days": limits.NOTICES_LAST.days,
        "feed": request.build_absolute_uri(feed_path(watch.owner)),
    }
    return render(request, "watches/overview.html", context)


@requires(Action.CAPTURE)
def pages(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch = watch_or_404(request.user, watch_id)
    rows = pages_of(request, watch).order_by("page")
    if query := request.GET.get("q"):
        rows = rows.filter(page__in=matching(Page.objects.filter(watched__watch=watch), query))
    if request.GET.get("trouble"):
        rows = rows.filter(_IN_TROUBLE)
    shown = Paginator(rows, _ROWS).get_page(request.GET.get("page"))
    return render(request, "watches/pages.html", {"watch": watch, "shown": shown})


@requires(Action.CAPTURE)
def log(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch = watch_or_404(request.user, watch_id)
    checks = visible_checks(request.user).filter(watched__watch=watch).prefetch_related("watched__page")
    if watched := chosen_page(request, watch):
        checks = checks.filter(watched=watched)
    if (outcome := request.GET.get("outcome")) in Outcome.values:
        checks = checks.filter(outcome=outcome)
    context = {"watch": watch, "watched": watched, "outcomes": Outcome.choices, "logged": limits.LOGGED_CHECKS}
    return render(request, "watches/log.html", {**context, "slice": slice_of(request, checks, _ROWS)})
