"""Acquisition guided by an ontology, with no knowledge of the site.

ontology = read_ontology(Path("book.yaml").read_bytes(), "book.yaml")
for result in Acquirer(ontology).acquire(Document(html) for html in pages):
    print(result.data, result.evidence)
"""

from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.engine import Acquirer
from pageseg.mining.acquisition.ontology import Ontology
from pageseg.mining.acquisition.ontology_yaml import read_ontology
from pageseg.mining.acquisition.operators import operator
from pageseg.mining.acquisition.result import Acquired

__all__ = ["Acquired", "Acquirer", "Document", "Ontology", "operator", "read_ontology"]
