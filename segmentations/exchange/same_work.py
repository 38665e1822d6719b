"""Which stored line each maker of an imported record continues. No two of them get the same one."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from pageseg.formats.annotators import annotator_named, listing_name
from pageseg.formats.records import MANUAL, Annotator, SegmentationRecord
from segmentations.exchange.withdrawn_work import unnumbered
from segmentations.exchange.work_lines import Content, Line, Maker


@dataclass(eq=False)
class Arrival:
    """One maker's segmentations in a record. The last one counts."""

    maker: Maker
    items: list[tuple[SegmentationRecord, Content]] = field(default_factory=list)

    @property
    def content(self) -> Content:
        return self.items[-1][1]

    @property
    def annotators(self) -> set[Annotator]:
        return {item.annotator for item, _content in self.items if item.annotator}

    @property
    def is_nameless(self) -> bool:
        """Its name is only its place in the file, which the next export may give to somebody else."""
        return bool(self.annotators) and not any(each.id or each.name for each in self.annotators)


def arrivals_of(segmentations: Iterable[SegmentationRecord]) -> list[Arrival]:
    arrivals: dict[Maker, Arrival] = {}
    for item in segmentations:
        maker = Maker(item.kind, item.name, "" if item.kind == MANUAL else item.version, item.granularity)
        arrivals.setdefault(maker, Arrival(maker)).items.append((item, Content.of(item.blocks)))
    return list(arrivals.values())


def match_lines(arrivals: Sequence[Arrival], lines: Sequence[Line], *, is_own_export: bool) -> dict[Arrival, Line]:
    """By the surest sign first. `is_own_export` says that the record was exported from this very capture."""
    signs: list[Callable[[Arrival, Line], bool]] = [_is_repeated]
    if is_own_export:
        signs.append(_is_renamed)
    signs.append(_has_same_name)
    if any(arrival.annotators for arrival in arrivals):
        signs += [_has_same_id, _is_current_in_other_form, _is_in_other_form, _has_same_listing, _is_another_listing]
    matches: dict[Arrival, Line] = {}
    free = list(lines)
    for sign in signs:
        for arrival in (each for each in arrivals if each not in matches):
            if line := next((line for line in free if _is_comparable(arrival, line) and sign(arrival, line)), None):
                matches[arrival] = line
                free.remove(line)
    return matches


def is_earlier_annotation(arrival: Arrival, line: Line) -> bool:
    """COCO lists a person's two annotations as two people's, which another form has shown to be one."""
    is_told = len({each.annotation for each in line.annotators} - {""}) > 1
    return is_told and arrival.is_nameless and _is_comparable(arrival, line) and _is_in_other_form(arrival, line)


def holds_earlier_annotation(line: Line, arrival: Arrival) -> bool:
    """The same, where COCO came first. `line` has no match."""
    if line.annotators - {Annotator()} or not (line.is_nameless and line.current and _is_comparable(arrival, line)):
        return False
    return any(content.boxes == line.current.content.boxes for _item, content in arrival.items[:-1])


def may_be_changed(arrival: Arrival, line: Line) -> bool:
    """Of two that have no match. Where only one of them names its maker, nothing tells if they are one person's."""
    is_open = arrival.is_nameless != line.is_nameless and not line.is_of_account
    return is_open and bool(arrival.annotators and line.current) and _is_comparable(arrival, line)


def unused_listing(lines: Iterable[Line], like: Maker) -> Maker:
    taken = {line.maker for line in lines}
    numbered = (like._replace(name=listing_name(number)) for number in itertools.count(1))
    return next(maker for maker in itertools.chain([like], numbered) if maker not in taken)


def _is_comparable(arrival: Arrival, line: Line) -> bool:
    return arrival.maker._replace(name=line.maker.name) == line.maker


def _is_repeated(arrival: Arrival, line: Line) -> bool:
    held = line.holding(arrival.content) if arrival.maker == line.maker else None
    return held is not None and (held is line.current or not arrival.is_nameless)


def _is_renamed(arrival: Arrival, line: Line) -> bool:
    is_namesake = line.has_lost_name or unnumbered(arrival.maker.name) == line.maker.name
    return is_namesake and line.holding(arrival.content) is not None


def _has_same_name(arrival: Arrival, line: Line) -> bool:
    return arrival.maker == line.maker and not (line.is_of_account or arrival.is_nameless)


def _has_same_id(arrival: Arrival, line: Line) -> bool:
    by_person = [_agree(arrival, line, fact) for fact in ("id", "name")]
    is_linked = any(by_person) or bool(_agree(arrival, line, "annotation"))
    return is_linked and False not in by_person and not line.is_of_account


def _is_current_in_other_form(arrival: Arrival, line: Line) -> bool:
    return _is_in_other_form(arrival, line) and line.holding(arrival.content, exactly=False) is line.current


def _is_in_other_form(arrival: Arrival, line: Line) -> bool:
    """The same blocks, and nothing to show that two people drew them."""
    if line.is_of_account or not arrival.annotators or line.holding(arrival.content, exactly=False) is None:
        return False
    return all(_agree(arrival, line, fact) is not False for fact in ("id", "name", "annotation"))


def _has_same_listing(arrival: Arrival, line: Line) -> bool:
    return arrival.maker == line.maker and not line.is_of_account


def _is_another_listing(arrival: Arrival, line: Line) -> bool:
    return arrival.is_nameless and line.is_nameless and not line.is_of_account


def _agree(arrival: Arrival, line: Line, fact: str) -> bool | None:
    """None where either does not tell."""
    given, known = (
        {getattr(each, fact) for each in annotators} - {""}
        for annotators in (arrival.annotators, {*line.annotators, annotator_named(line.maker.name)})
    )
    return bool(given & known) if given and known else None
