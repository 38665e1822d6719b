"""Starting a watch, its settings, and its buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository.rights import ensure_may_add
from repository.visibility import capture_or_404, collection_or_404
from watches import watch_lifecycle
from watches.models import Watch
from watches.views.forms import SettingsForm
from watches.visibility import watch_or_404
from watches.watchers import replace_feed_secret

_BUTTONS = {
    "pause": (watch_lifecycle.pause_watch, _("The watch is paused.")),
    "resume": (watch_lifecycle.resume_watch, _("The watch is active again.")),
    "check": (watch_lifecycle.check_now, _("The check is on its way.")),
}


@requires(Action.CAPTURE)
def watch_page(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    capture, owner = capture_or_404(request.user, capture_id), user_of(request)
    ensure_may_add(owner, capture.page.collection)
    context = {"subject": capture.page, "back": capture.get_absolute_url(), "capture": capture}
    return _start(request, partial(watch_lifecycle.watch_page, owner, capture), context)


@requires(Action.CAPTURE)
def watch_collection(request: HttpRequest, slug: str) -> HttpResponse:
    collection, owner = collection_or_404(request.user, slug), user_of(request)
    ensure_may_add(owner, collection)
    context = {"subject": collection, "back": collection.get_absolute_url()}
    return _start(request, partial(watch_lifecycle.watch_collection, owner, collection), context)


def _start(request: HttpRequest, start: Callable[..., tuple[Watch, bool]], context: dict[str, Any]) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None, Watch())
    if form.is_valid():
        try:
            watch, is_new = start(origin=request.build_absolute_uri("/"), **form.settings)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            known = _("You watch this already. Its settings are as they were.")
            messages.success(request, _("The watch has started.") if is_new else known)
            return redirect(watch)
    return render(request, "watches/start.html", {**context, "form": form})


@requires(Action.CAPTURE)
def settings(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch = watch_or_404(request.user, watch_id)
    form = SettingsForm(request.POST if request.method == "POST" else None, watch)
    if form.is_valid():
        watch_lifecycle.change_watch(watch, origin=request.build_absolute_uri("/"), **form.settings)
        messages.success(request, _("The settings are saved."))
        return redirect(watch)
    return render(request, "watches/settings.html", {"watch": watch, "form": form})


@requires(Action.CAPTURE)
@require_POST
def press(request: HttpRequest, watch_id: UUID, button: str) -> HttpResponse:
    watch, (act, done) = watch_or_404(request.user, watch_id), _BUTTONS[button]
    try:
        act(watch)
    except InputError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, done)
    return redirect(watch)


@requires(Action.CAPTURE)
@require_POST
def end(request: HttpRequest, watch_id: UUID) -> HttpResponse:
    watch_lifecycle.end_watch(watch_or_404(request.user, watch_id))
    messages.success(request, _("The watch has ended. The versions that it kept stay."))
    return redirect("watches")


@requires(Action.CAPTURE)
@require_POST
def renew_feed(request: HttpRequest) -> HttpResponse:
    replace_feed_secret(user_of(request))
    messages.success(request, _("The feed has a new address. The old one no longer works."))
    return redirect("watches")
