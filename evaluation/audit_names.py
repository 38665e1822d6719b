"""How the log names changes to releases and runs."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, DETAILS, Change, Detail, Name, unnamed
from evaluation.models import Release
from repository.audit_names import within_collections


def _releases(paths: set[str]) -> dict[str, Name]:
    found = Release.objects.filter(name__in=[path.partition("/")[2] for path in paths]).select_related("collection")
    return within_collections(paths) | {
        f"{each.collection.slug}/{each.name}": Name(f"{each.collection} › {each}", each.get_absolute_url())
        for each in found
    }


CHANGES.update(
    {
        "release.add": Change(_("Froze a release"), _releases),
        "run.delete": Change(_("Deleted an algorithm's run"), unnamed),
    }
)
DETAILS["algorithm"] = Detail(_("algorithm"))
