"""The answer to the question which reference is a collection's ground truth."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Action, requires, user_of
from repository.visibility import collection_or_404
from segmentations.truth_choice import choose_truth, chosen_truth


@requires(Action.EVALUATE)
@require_POST
def choose(request: HttpRequest, slug: str) -> HttpResponse:
    collection = collection_or_404(request.user, slug)
    choose_truth(user_of(request), collection, request.POST.get("name", ""))
    messages.success(request, _("The ground truth is now “%(name)s”.") % {"name": chosen_truth(collection)})
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back) if is_here else redirect("evaluation", slug)
