"""A segmenter's labels in a collection's own terms."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from pageseg.default_labels import counterpart
from pageseg.geometry import Block
from pageseg.translation import grouped
from repository.labels import offered_labels
from repository.models import Collection


def own_terms(collection: Collection, labels: Iterable[str]) -> dict[str, str | None]:
    """For each of a segmenter's labels, the collection's label that stands for it."""
    rows = offered_labels(collection).values_list("slug", "name_en", "name_es", "name_fr")
    offered = {slug: names for slug, *names in rows}
    return {label: counterpart(label, offered) for label in labels}


class OwnLabels:
    """It counts the blocks that lose their label, over all the pages that it is given."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._blocks = 0
        self._lost: Counter[str] = Counter()

    def put_on(self, blocks: Sequence[Block]) -> tuple[Block, ...]:
        # Read for each page, because an admin may retire a label while a job runs.
        terms = own_terms(self._collection, {block.label for block in blocks if block.label})
        self._blocks += len(blocks)
        self._lost.update(block.label for block in blocks if block.label and not terms[block.label])
        return tuple(dataclasses.replace(block, label=terms.get(block.label or "")) for block in blocks)

    @property
    def unmatched(self) -> list[str]:
        return sorted(self._lost)

    @property
    def notices(self) -> list[str]:
        if not self._lost:
            return []
        message = _(
            "Blocks left without a label: %(count)s of %(total)s. The collection has nothing that means “%(labels)s”. "
            "Ask an admin to add these labels to it, or train MoB's segmenter on it."
        )
        counts = {"count": grouped(self._lost.total()), "total": grouped(self._blocks)}
        return [message % {**counts, "labels": ", ".join(self.unmatched)}]
