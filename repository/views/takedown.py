from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from repository.list_pages import slice_of
from repository.models import Page
from repository.takedown import set_taken_down


@requires(Action.MANAGE_REPOSITORY)
def taken_down(request: HttpRequest) -> HttpResponse:
    pages = slice_of(request, Page.objects.filter(taken_down=True).select_related("collection"), 50)
    return render(request, "repository/manage/taken_down.html", {"slice": pages})


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def set_takedown(request: HttpRequest, page_id: UUID, down: bool) -> HttpResponse:
    page = get_object_or_404(Page, pk=page_id)
    set_taken_down(user_of(request), page, down)
    message = _("“%(page)s” is taken down.") if down else _("“%(page)s” is restored.")
    messages.success(request, message % {"page": page})
    return redirect("taken-down")
