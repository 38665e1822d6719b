"""What a row of a wrapper's table is: a page, or a record of the list that the pages are about."""

from pageseg.mining.wrappers.data_keys import data_keys, record_sets, walk_keys
from pageseg.mining.wrappers.pattern import PAGE, Wrapper


def rows_by_pattern(wrapper: Wrapper) -> str:
    """For a file that does not say: the set that has more fields than lie outside all sets, addresses aside."""
    texts = {part.name for part in wrapper.root.fields() if not part.is_address()}
    keys = data_keys(wrapper)
    sizes = {
        name: sum(inner.name in texts for _path, inner in walk_keys(key.members))
        for name, key in keys.items()
        if key.is_set
    }
    largest = max(sizes, key=sizes.__getitem__, default=PAGE)
    is_main = sizes.get(largest, 0) > len(texts & keys.keys())
    # With all of it dropped, its records would be empty rows.
    return largest if is_main and largest in record_sets(wrapper) else PAGE
