"""A person's webhooks, under their account."""

import json
from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.form_errors import errors_shown_on
from accounts.permissions import Action, requires, user_of
from pageseg.errors import InputError
from repository.list_pages import slice_of
from webhooks import manual_deliveries, webhook_write
from webhooks.forms import WebhookForm
from webhooks.models import Webhook
from webhooks.senders import KEPT
from webhooks.visibility import delivery_or_404, listed_deliveries, own_webhooks, visible_body, webhook_or_404


@requires(Action.MANAGE_OWN_ACCOUNT)
@never_cache
def webhooks(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = WebhookForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(webhook_write.add_webhook(user, **form.cleaned_data))
    return render(request, "webhooks/list.html", {"webhooks": own_webhooks(user), "form": form})


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_safe
@never_cache
def webhook(request: HttpRequest, webhook_id: UUID) -> HttpResponse:
    found = webhook_or_404(user_of(request), webhook_id)
    shown = slice_of(request, listed_deliveries(found))
    is_live = not found.is_paused and any(each.is_on_its_way for each in shown.items)
    context = {"webhook": found, "slice": shown, "is_live": is_live, "days": KEPT.days}
    return render(request, "webhooks/webhook.html", context)


@requires(Action.MANAGE_OWN_ACCOUNT)
@never_cache
def edit(request: HttpRequest, webhook_id: UUID) -> HttpResponse:
    found = webhook_or_404(user_of(request), webhook_id)
    form = WebhookForm(user_of(request), request.POST if request.method == "POST" else None, found)
    if form.is_valid():
        with errors_shown_on(form):
            return redirect(webhook_write.change_webhook(found, form.cleaned_data))
    return render(request, "webhooks/edit.html", {"webhook": found, "form": form})


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def set_paused(request: HttpRequest, webhook_id: UUID, paused: bool) -> HttpResponse:
    found = webhook_or_404(user_of(request), webhook_id)
    return _act(request, found, lambda: webhook_write.change_webhook(found, {"paused": paused}))


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def replace_secret(request: HttpRequest, webhook_id: UUID) -> HttpResponse:
    found = webhook_or_404(user_of(request), webhook_id)
    done = _("The webhook has a new secret. Give it to your receiver.")
    return _act(request, found, lambda: webhook_write.replace_secret(found), done)


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def send_test(request: HttpRequest, webhook_id: UUID) -> HttpResponse:
    found = webhook_or_404(user_of(request), webhook_id)
    return _act(request, found, lambda: manual_deliveries.send_test(found))


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def delete(request: HttpRequest, webhook_id: UUID) -> HttpResponse:
    if found := own_webhooks(user_of(request)).filter(pk=webhook_id).first():
        webhook_write.delete_webhook(found)
        messages.success(request, _("The webhook is deleted."))
    else:
        messages.info(request, _("You have no such webhook. It may be deleted already."))
    return redirect("webhooks")


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_safe
@never_cache
def delivery(request: HttpRequest, webhook_id: UUID, delivery_id: UUID) -> HttpResponse:
    found = delivery_or_404(user_of(request), webhook_id, delivery_id)
    body = visible_body(user_of(request), found)
    laid_out = body and json.dumps(json.loads(body), indent=2, ensure_ascii=False)
    return render(request, "webhooks/delivery.html", {"webhook": found.webhook, "delivery": found, "body": laid_out})


@requires(Action.MANAGE_OWN_ACCOUNT)
@require_POST
def send_again(request: HttpRequest, webhook_id: UUID, delivery_id: UUID) -> HttpResponse:
    found = delivery_or_404(user_of(request), webhook_id, delivery_id)
    return _act(request, found.webhook, lambda: manual_deliveries.send_again(found))


def _act(request: HttpRequest, webhook: Webhook, action: Callable[[], object], done: str = "") -> HttpResponse:
    try:
        action()
    except InputError as error:
        messages.error(request, str(error))
    else:
        if done:
            messages.success(request, done)
    return redirect(webhook)
