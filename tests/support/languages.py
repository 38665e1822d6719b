"""Keeps the compiled catalogues current, and starts each test in English."""

import polib
import pytest
from django.utils import translation

from tests.support.data import ROOT


def pytest_configure():
    for catalogue in ROOT.glob("locale/**/LC_MESSAGES/*.po"):
        compiled = catalogue.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < catalogue.stat().st_mtime:
            polib.pofile(str(catalogue)).save_as_mofile(str(compiled))


@pytest.fixture(autouse=True)
def english():
    """A test client's request leaves its language active."""
    translation.deactivate()
