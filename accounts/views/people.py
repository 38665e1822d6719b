"""Admins' list of people, where they activate, give roles and suspend."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import activation
from accounts.admission import domains_rule, sign_up_mode
from accounts.mailboxes import deleted_holders, mailbox_sharers
from accounts.models import Role
from accounts.permissions import Action, requires, user_of
from accounts.suspension import set_suspended
from accounts.users import accounts, change_role
from pageseg.errors import InputError


@requires(Action.MANAGE_PEOPLE)
def people(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:200]
    found = accounts().filter(Q(username__icontains=query) | Q(email__icontains=query))
    found = found.annotate(awaits_activation=activation.awaits_activation()).order_by(Lower("username"))
    sharers = mailbox_sharers()
    if request.GET.get("shared"):
        found = found.filter(pk__in=list(sharers))
    shown = Paginator(found, 50).get_page(request.GET.get("page"))
    waiting = found.filter(activation.awaits_activation(), pk__in=[person.pk for person in shown])
    returning = {person.pk for person in waiting if deleted_holders(person.email).exists()}
    context = {
        "people": shown,
        "rows": [(person, sharers.get(person.pk), person.pk in returning) for person in shown],
        "sharing": len(sharers),
        "roles": Role,
        "query": query,
        "sign_up": sign_up_mode().value,
        "domains_rule": domains_rule(),
    }
    return render(request, "accounts/people.html", context)


@requires(Action.MANAGE_PEOPLE)
@require_POST
def set_role(request: HttpRequest, username: str) -> HttpResponse:
    person, role = get_object_or_404(accounts(), username=username), request.POST.get("role", "")
    if role not in Role.values:
        raise InputError(_("There is no such role. Choose one from the list."))
    names = {"name": person, "role": Role(role).label}
    if not change_role(user_of(request), person, role, seen=request.POST.get("seen", "")):
        messages.info(request, _("%(name)s has the role “%(role)s” already.") % names)
        return _back_to_list(request)
    messages.success(request, _("%(name)s now has the role “%(role)s”.") % names)
    return _back_to_list(request) if person != request.user else redirect("home")


@requires(Action.MANAGE_PEOPLE)
@require_POST
def set_suspension(request: HttpRequest, username: str, suspended: bool) -> HttpResponse:
    person = get_object_or_404(accounts(), username=username)
    if not set_suspended(user_of(request), person, suspended):
        state = _("%(name)s is suspended already.") if suspended else _("%(name)s is not suspended.")
        messages.info(request, state % {"name": person})
    elif suspended:
        messages.success(request, _("%(name)s is suspended, and their work no longer counts.") % {"name": person})
    else:
        messages.success(request, _("%(name)s is reinstated, and their work counts again.") % {"name": person})
    return _back_to_list(request)


@requires(Action.MANAGE_PEOPLE)
@require_POST
def activate(request: HttpRequest, username: str) -> HttpResponse:
    person = get_object_or_404(accounts(), username=username)
    seen, hides = request.POST.get("seen", ""), "hide_earlier_work" in request.POST
    if activation.activate(user_of(request), person, seen=seen, hide_earlier_work=hides):
        messages.success(request, _("The account of %(name)s is activated.") % {"name": person})
    else:
        messages.info(request, _("The account of %(name)s is activated already.") % {"name": person})
    return _back_to_list(request)


def _back_to_list(request: HttpRequest) -> HttpResponse:
    """With the search and the page on which the form was."""
    return redirect(reverse("manage-people", query=request.GET))
