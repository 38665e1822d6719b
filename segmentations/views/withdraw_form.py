from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.permissions import Action, requires
from repository.visibility import visible_captures
from segmentations.visibility import own_segmentation_or_404
from segmentations.withdrawal import withdraw


@requires(Action.SEGMENT)
def withdraw_segmentation(request: HttpRequest, segmentation_id: UUID) -> HttpResponse:
    segmentation = own_segmentation_or_404(request.user, segmentation_id)
    if request.method != "POST":
        return render(request, "segmentations/withdraw.html", {"segmentation": segmentation})
    withdraw(segmentation)
    messages.success(request, _("Your segmentation is withdrawn."))
    # A capture that the extension sent may have gone with it.
    return redirect(visible_captures(request.user).filter(pk=segmentation.capture_id).first() or "home")
