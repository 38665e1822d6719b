"""How the log names what admins did with other people's crawls."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, Change
from repository.audit_names import collections

CHANGES.update(
    {
        "crawl.stop": Change(_("Stopped a crawl"), collections),
        "crawl.delete": Change(_("Deleted a crawl"), collections),
    }
)
