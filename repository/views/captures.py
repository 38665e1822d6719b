from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from repository import page_moves
from repository.sketches import serve_sketch
from repository.thumbnails import serve_thumbnail
from repository.visibility import capture_or_404


@requires(Action.READ)
def capture(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    return render(request, "repository/capture.html", {"capture": capture_or_404(request.user, capture_id)})


@requires(Action.READ)
def thumbnail(request: HttpRequest, capture_id: UUID) -> HttpResponseBase:
    return serve_thumbnail(request, capture_or_404(request.user, capture_id))


@requires(Action.READ)
def sketch(request: HttpRequest, capture_id: UUID) -> HttpResponseBase:
    return serve_sketch(request, capture_or_404(request.user, capture_id))


@requires(Action.MANAGE_REPOSITORY)
@require_POST
def set_category(request: HttpRequest, capture_id: UUID) -> HttpResponse:
    shown = capture_or_404(request.user, capture_id)
    page_moves.set_category(user_of(request), shown.page_id, request.POST.get("category", ""))
    messages.success(request, _("The category is saved."))
    return redirect(shown)
