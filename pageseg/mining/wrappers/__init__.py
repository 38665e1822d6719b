"""Wrappers learned without labels, after FiVaTech (Kayed and Chang, 2010).

wrapper = learn_wrapper([html_1, html_2, html_3])
Extractor(wrapper).extract(html_4).data
"""

from pageseg.mining.wrappers.examples import by_examples
from pageseg.mining.wrappers.extraction import Extraction, Extractor
from pageseg.mining.wrappers.field_edit import edit_fields
from pageseg.mining.wrappers.fit import MisfitError
from pageseg.mining.wrappers.pattern import UNPLACED, Wrapper
from pageseg.mining.wrappers.samples import learn_wrapper
from pageseg.mining.wrappers.schema import json_schema, schema_tree
from pageseg.mining.wrappers.table import Table
from pageseg.mining.wrappers.typed_data import typed

__all__ = [
    "UNPLACED",
    "Extraction",
    "Extractor",
    "MisfitError",
    "Table",
    "Wrapper",
    "by_examples",
    "edit_fields",
    "json_schema",
    "learn_wrapper",
    "schema_tree",
    "typed",
]
