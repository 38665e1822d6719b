"""How the log names changes to trained models."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, Change

CHANGES["model.delete"] = Change(_("Deleted a trained model"))
