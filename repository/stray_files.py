"""Finding files that neither a row nor a notice names, such as those that a crash or MoB 0.1.0 left behind."""

import logging
from collections.abc import Iterable
from datetime import datetime

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder

from repository.file_names import all_names
from repository.file_notices import GRACE, add_notices
from repository.files import file_store, is_file_name, source_of
from repository.models import FileNotice

logger = logging.getLogger(__name__)

_MARKS = "databases/"


def notice_strays() -> int:
    """Hands them to the collector, but only where the store is beyond doubt this database's alone."""
    made_at = _database_made_at()
    listed, mark = set(file_store().names()), f"{_MARKS}{made_at:%Y%m%dT%H%M%S.%f}"
    if mark not in listed:
        # By the next pass, any other site that uses this store has left its mark too.
        default_storage.save(mark, ContentFile(b""))
        return 0
    if marks_among(listed) != [mark]:
        return _doubt("another database has used the file store. If that one is gone for good, run `mob tidy`")
    named = set(all_names())
    if not named or len(named - listed) > len(named) / 10:
        return _doubt("the files that the database names are not in the file store") if named else 0
    strays = {source for source, name in strays_among(listed, named) if _is_newer(name, made_at)}
    if len(strays) > len(named):
        return _doubt("the database names less than half of the files. If it is the right one, run `mob tidy`")
    add_notices(strays, GRACE)
    return len(strays)


def strays_among(listed: Iterable[str], named: set[str]) -> list[tuple[str, str]]:
    """Each as the name that a row would give it, and its own. Files that are not MoB's are never among them."""
    known = named | set(FileNotice.objects.values_list("name", flat=True).iterator())
    sources = ((source_of(name), name) for name in listed)
    return [(source, name) for source, name in sources if is_file_name(source) and source not in known]


def marks_among(listed: Iterable[str]) -> list[str]:
    return [name for name in listed if name.startswith(_MARKS)]


def _database_made_at() -> datetime:
    return MigrationRecorder.Migration.objects.earliest("applied").applied


def _is_newer(name: str, made_at: datetime) -> bool:
    """A file from before the database was made is another site's."""
    try:
        return default_storage.get_modified_time(name) >= made_at
    except FileNotFoundError:
        return False


def _doubt(reason: str) -> int:
    logger.warning("Files that no row names are kept, because %s.", reason)
    return 0
