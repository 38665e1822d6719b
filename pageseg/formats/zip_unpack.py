"""Unpacking a zip file that nobody vouches for."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from pageseg.errors import InputError
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MOST_FILES = 200_000
MOST_BYTES = 20 * 2**30
GREATEST_RATIO = 200
_DEEPEST_PATH = 32
# Below this size no ratio does harm.
_HARMLESS_BYTES = 64 * 2**20
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A temporary folder with the archive's files. Links become plain files."""
    with tempfile.TemporaryDirectory(prefix="mob-zip-") as temporary:
        try:
            with zipfile.ZipFile(path) as archive:
                members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
                _check(members, path.stat().st_size, shutil.disk_usage(temporary).free)
                for member in members:
                    _extract(archive, member, Path(temporary))
        except _BROKEN as error:
            raise InputError(
                _("The zip file is damaged (%(error)s). Pack or download it again.") % {"error": error}
            ) from error
        del archive, members
        yield Path(temporary)


def _check(members: list[zipfile.ZipInfo], packed: int, free: int) -> None:
    # The zipfile module never gives more of a member than the size that the archive declares.
    size = sum(member.file_size for member in members)
    remedy = _("Unpack it yourself and import the folder with `mob import`.")
    if len(members) > MOST_FILES:
        raise InputError(
            _("The zip file holds over %(limit)s files. %(remedy)s") % {"limit": grouped(MOST_FILES), "remedy": remedy}
        )
    if size > min(MOST_BYTES, max(_HARMLESS_BYTES, packed * GREATEST_RATIO)):
        raise InputError(
            _(
                "The zip file would unpack to %(megabytes)s MB, over the limit of %(ratio)s times its own size or"
                " %(gigabytes)s GB. %(remedy)s"
            )
            % {
                "megabytes": grouped(size // 2**20),
                "ratio": GREATEST_RATIO,
                "gigabytes": MOST_BYTES // 2**30,
                "remedy": remedy,
            }
        )
    if size > free:
        raise InputError(
            _("The zip file needs %(megabytes)s MB to unpack. Free some space on the disk.")
            % {"megabytes": grouped(size // 2**20)}
        )
    for member in members:
        # Windows paths know both separators, drives and roots.
        name = PureWindowsPath(member.filename)
        if name.anchor or ".." in name.parts or not 0 < len(name.parts) <= _DEEPEST_PATH:
            raise InputError(
                _('The zip file holds the unsafe path "%(filename).200s". Pack it without that.')
                % {"filename": member.filename}
            )
        if member.flag_bits & 1:
            raise InputError(_("The zip file is encrypted. Pack it without a password."))
        # The zipfile module inflates the other methods with no bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(_("The zip file uses an unusual compression. Pack it with Deflate, the usual one."))


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path) -> None:
    target = folder.joinpath(*PureWindowsPath(member.filename).parts)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)
    except OSError as error:
        raise InputError(
            _('"%(filename).200s" cannot be unpacked: %(cause)s. Pack it again.')
            % {"filename": member.filename, "cause": error.strerror}
        ) from error
