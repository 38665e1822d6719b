"""Admins' list of people, where they give roles and suspend."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from accounts.permissions import Action, requires, user_of
from accounts.suspension import set_suspended
from accounts.users import accounts, change_role
from pageseg.errors import InputError


@requires(Action.MANAGE_PEOPLE)
def people(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:200]
    found = accounts().filter(Q(username__icontains=query) | Q(email__icontains=query)).order_by("username")
    context = {"people": Paginator(found, 50).get_page(request.GET.get("page")), "roles": Role, "query": query}
    return render(request, "accounts/people.html", context)


@requires(Action.MANAGE_PEOPLE)
@require_POST
def set_role(request: HttpRequest, username: str) -> HttpResponse:
    person, role = get_object_or_404(accounts(), username=username), request.POST.get("role", "")
    if role not in Role.values:
        raise InputError(_("There is no such role. Choose one from the list."))
    change_role(user_of(request), person, role)
    messages.success(request, _("%(name)s now has the role “%(role)s”.") % {"name": person, "role": Role(role).label})
    return redirect("manage-people" if person != request.user else "home")


@requires(Action.MANAGE_PEOPLE)
@require_POST
def set_suspension(request: HttpRequest, username: str, suspended: bool) -> HttpResponse:
    person = get_object_or_404(accounts(), username=username)
    set_suspended(user_of(request), person, suspended)
    if suspended:
        messages.success(request, _("%(name)s is suspended, and their work no longer counts.") % {"name": person})
    else:
        messages.success(request, _("%(name)s is reinstated, and their work counts again.") % {"name": person})
    return redirect("manage-people")
