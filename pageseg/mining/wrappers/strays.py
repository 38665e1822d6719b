"""Finding the place of what a page has moved, by a name or a label that only one part of the pattern has."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from pageseg.mining.wrappers.pattern import Part
from pageseg.mining.wrappers.places import Place
from pageseg.mining.wrappers.tree import PageNode


class Landmarks:
    def __init__(self, root: Place, vocabulary: frozenset[str], *, is_card: bool = False) -> None:
        self._is_card = is_card
        self._vocabulary = vocabulary
        self._by_name: defaultdict[tuple[str, str], list[Place]] = defaultdict(list)
        by_label: defaultdict[str, dict[str, Part]] = defaultdict(dict)
        places = [place for place in root.outside_sets() if not place.is_template]
        lone_fields = {place.part for place in places if place.is_field}
        for place in places:
            for name in place.names:
                self._by_name[place.tag, name].append(place)
            labels = () if place.part.loose else place.labels | place.after
            if labels and len(fields := place.part.fields()) == 1 and fields[0] in lone_fields:
                for label in labels:
                    by_label[label][fields[0].name] = fields[0]
        self._by_label = {label: next(iter(fields.values())) for label, fields in by_label.items() if len(fields) == 1}

    def moved_place(self, node: PageNode, given: Container[str], filled: Container[Place]) -> Place | None:
        """An id or a block's class proves a place that is still empty, where what lies inside agrees."""
        for name in sorted(node.marks):
            places = self._by_name.get((node.tag, name), [])
            is_telling = len(places) == 1 and (name[0] == "#" or node.size > 2 or self._is_card)
            if not is_telling or places[0] in filled or any(field.name in given for field in places[0].part.fields()):
                continue
            if places[0].profile.match(node.features() & self._vocabulary) > 0.5:
                return places[0]
        return None

    def labelled_values(self, leaves: Sequence[PageNode]) -> Iterator[tuple[Part, list[PageNode]]]:
        """Each field whose label stands once among the leaves, with the leaves of the label and, last, the value."""
        leads = {leaf: lead for leaf in leaves if (lead := leaf.lead()) and lead.announced}
        counts = Counter(lead.key for lead in leads.values())
        by_number = {leaf.number: leaf for leaf in leaves}
        for leaf, lead in leads.items():
            field, value = self._by_label.get(lead.key), by_number.get(leaf.number + 1)
            if field is None or counts[lead.key] > 1:
                continue
            if not lead.alone:
                yield field, [leaf]
            elif value and not value.announced and value.shape == field.shape:
                yield field, [leaf, value]
