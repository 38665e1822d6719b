"""The name of the file or folder that a command writes for one of many pages."""

import hashlib
import os
import re
from pathlib import Path

from pageseg.files.page_read import FilePage
from pageseg.formats.records import file_stem
from pageseg.sources import CaptureOptions

_SUFFIXES = re.compile(r"\.(x?html?|mht(ml)?|w?arc|wacz)(\.gz|\.zst)?$", re.IGNORECASE)


def page_name(page: FilePage, is_alone: bool, options: CaptureOptions) -> str:
    """It depends on no other source, so a later run into the same place renews the same pages and spares the rest."""
    is_file = os.path.exists(page.file)  # noqa: PTH110
    place = str(Path(page.file).resolve()) if is_file else page.file.strip()
    # A query or a password may be a secret, and stays out of the name.
    address = re.sub(r"^\w+://([^/]*@)?|[?#].*", "", place if is_alone else page.url)
    name = Path(place).name if is_file and is_alone else address
    # A crawl may hold several versions of an address.
    within = b"" if is_alone else page.url.encode(errors="replace") + page.data
    digest = hashlib.sha256(place.encode(errors="backslashreplace") + within).hexdigest()[:8]
    view = [options.device] * (options.device != "desktop") + ["dark"] * options.dark
    return "-".join([file_stem(_SUFFIXES.sub("", name)), digest, *view])
