import pytest

from pageseg.mining.acquisition import read_ontology
from pageseg.mining.acquisition.wordnet import find_wordnet, how_to_install
from tests.support.data import ROOT
from tests.support.loopback_site import inner_site, public_guard, site

__all__ = ["inner_site", "public_guard", "site"]


@pytest.fixture(scope="session")
def book():
    return read_ontology((ROOT / "examples/ontologies/book.yaml").read_bytes())


@pytest.fixture(scope="session")
def wordnet():
    return find_wordnet() or pytest.skip(f"WordNet is absent. {how_to_install()}")
