import pytest

from pageseg.formats.data_set_read import read_items
from segmentations.exchange.data_set_import import Importer, ImportOptions


@pytest.fixture
def load(db):
    """Imports records, or the data sets at paths, and gives the report."""

    def run(*sources, **options):
        importer = Importer(ImportOptions(**{"collection": "loaded", **options}))
        for source in sources:
            for item in read_items(source) if hasattr(source, "exists") else [source]:
                importer.add(item)
        return importer.finish()

    return run
