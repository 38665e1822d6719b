from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User
from accounts.permissions import Action, requires


@requires(Action.READ)
def profile(request: HttpRequest, username: str) -> HttpResponse:
    # An imported contributor's name and data set belong to a collection, which may be for members only.
    person = get_object_or_404(User, username=username, data_set="")
    return render(request, "accounts/profile.html", {"person": person})
