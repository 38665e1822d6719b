"""WACZ files: ZIP files with the WARCs of one crawl, and the list of its pages."""

import json
import os
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from typing import IO

from pageseg.errors import InputError
from pageseg.files.archive import address_key
from pageseg.files.compression import Allowance, pieces_of, stream_of, unpacked
from pageseg.files.crawl import Crawl
from pageseg.files.kinds import NotAPage
from pageseg.translation import gettext as _

_RECORDS = re.compile(r"archive/[^.].*[^/]")
_PAGE_LIST = re.compile(r"pages/.*\.jsonl")
_MAX_LINE_BYTES = 2**22


def read(
    file: IO[bytes] | None,
    pieces: Iterator[bytes],
    crawl: Crawl,
    allowance: Allowance,
    reported: Callable[[str], AbstractContextManager[None]],
) -> None:
    """Adds its records to `crawl`. `reported` takes the failure of one member, so that the others are still read."""
    with ExitStack() as stack:
        # The index of a ZIP file is at its end, so one that comes through a pipe or packed is copied first.
        if file and file.seekable():
            allowance.earn(file.seek(0, os.SEEK_END))
        else:
            file = stack.enter_context(tempfile.TemporaryFile())
            file.writelines(pieces)
        wacz = stack.enter_context(zipfile.ZipFile(file))
        if not any(map(_RECORDS.fullmatch, wacz.namelist())):
            raise NotAPage("zip")
        for name in wacz.namelist():
            with reported(name):
                if _RECORDS.fullmatch(name):
                    crawl.read(stream_of(unpacked(_content(wacz, name, allowance), allowance)))
                elif _PAGE_LIST.fullmatch(name):
                    crawl.list_pages(_listed(stream_of(_content(wacz, name, allowance))))


def _content(wacz: zipfile.ZipFile, name: str, allowance: Allowance) -> Iterator[bytes]:
    member = wacz.getinfo(name)
    # zipfile puts no bound on what the other methods unpack to.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(_("It has a password, or is packed in a rare way. Unpack it yourself."))
    with wacz.open(member) as content:
        yield from allowance.spending(pieces_of(content))


def _listed(stream: IO[bytes]) -> Iterator[str]:
    for line in iter(partial(stream.readline, _MAX_LINE_BYTES), b""):
        # The first line is a heading, and the list is only a hint.
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            yield address_key(str(json.loads(line)["url"]))
