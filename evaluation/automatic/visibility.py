"""Who sees a trained model: those who see the collection that it learned from."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.permissions import Action, Viewer, may
from evaluation.automatic.models import TrainedModel
from repository.visibility import collection_filter


def visible_models(viewer: Viewer) -> QuerySet[TrainedModel]:
    return TrainedModel.objects.filter(collection_filter(viewer, "collection__")).select_related("collection", "owner")


def ensure_may_delete(viewer: Viewer, model: TrainedModel) -> None:
    if model.owner_id != viewer.pk and not may(viewer, Action.OPERATE):
        raise PermissionDenied(_("This model is somebody else's. Ask them, or an admin."))
