"""The last step of learning: the wrapper reads its own samples, which show its fields' types and what a row is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pageseg.mining.wrappers.extraction import Extractor, Record
from pageseg.mining.wrappers.field_types import type_of
from pageseg.mining.wrappers.fit import MisfitError
from pageseg.mining.wrappers.pattern import FieldType, Wrapper
from pageseg.mining.wrappers.row_choice import rows_by_samples
from pageseg.mining.wrappers.tree import PageNode


def surveyed(wrapper: Wrapper, trees: Sequence[PageNode]) -> Wrapper:
    """Sets the types in place."""
    samples = list(_read(Extractor(wrapper), trees))
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for _tree, record in samples:
        _add_texts(record, texts)
    for name, same in wrapper.named_parts().items():
        field_type = FieldType.ADDRESS if same[0].is_address() else type_of(name, texts[name])
        for part in same:
            part.type = field_type
    return replace(wrapper, rows=rows_by_samples(wrapper, samples))


def _read(extractor: Extractor, trees: Sequence[PageNode]) -> Iterator[tuple[PageNode, Record]]:
    for tree in trees:
        try:
            yield tree, extractor.extract_tree(tree).record
        except MisfitError:
            continue


def _add_texts(record: Mapping[str, Any], texts: defaultdict[str, list[str]]) -> None:
    for name, given in record.items():
        for member in given if isinstance(given, list) else [given]:
            if isinstance(member, Mapping):
                _add_texts(member, texts)
            else:
                texts[name].append(member.text)
