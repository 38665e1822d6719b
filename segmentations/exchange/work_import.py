"""Storing the segmentations of an import, so that in the end each maker's current work is what the files say."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.users import imported_contributor
from pageseg.assistance import joined
from pageseg.formats.fields import within
from pageseg.formats.records import MANUAL, Annotator, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from repository.models import Capture
from repository.rights import ensure_may_segment
from segmentations.exchange import same_work
from segmentations.exchange.provenance import PageChanges
from segmentations.exchange.same_work import Arrival
from segmentations.exchange.work_lines import Content, Line, Maker, Revision, stored_lines
from segmentations.models import Segmentation
from segmentations.segmentation_store import Draft, store_segmentation


@dataclass(frozen=True, slots=True)
class Return:
    """A file holds an earlier revision. It counts again at the end, unless a later record has had the last word."""

    capture_id: UUID
    revision_id: UUID
    maker: Maker
    place: str


@dataclass
class PageWork:
    """One record's part, which is forgotten if its page fails."""

    record: PageRecord
    capture: Capture
    changes: PageChanges
    key: Hashable
    """Stands for the capture, also in a dry run."""
    lines: list[Line]
    last_words: dict[Maker, tuple[Content, Return | None]] = field(default_factory=dict)

    @property
    def is_own_export(self) -> bool:
        return self.record.capture == str(self.capture.pk)


class WorkImporter:
    def __init__(self, actor: User | None, dry_run: bool) -> None:
        self._actor, self._dry_run = actor, dry_run
        self._said: dict[int, int] = {}
        self._returns: dict[int, Return] = {}
        self._known_as: dict[Annotator, str] = {}
        # A dry run undoes each page, so it must remember what it would have added.
        self._foreseen: dict[Hashable, list[Line]] = {}

    def add(
        self, record: PageRecord, capture: Capture, segmentations: Sequence[SegmentationRecord], changes: PageChanges
    ) -> PageWork:
        """Call with the capture locked, and `keep` once the page is stored."""
        arrivals = same_work.arrivals_of(segmentations)
        is_unstored = self._dry_run and changes.added_capture
        key = (capture.page.key, capture.width, capture.height, record.capture) if is_unstored else capture.pk
        lines = deepcopy(self._foreseen[key]) if key in self._foreseen else []
        if arrivals and not (lines or changes.added_capture):
            lines = stored_lines(capture, with_annotators=any(arrival.annotators for arrival in arrivals))
        work = PageWork(record, capture, changes, key, lines)
        matches = same_work.match_lines(arrivals, lines, is_own_export=work.is_own_export)
        unmatched = [line for line in lines if line not in matches.values()]
        for arrival in arrivals:
            if line := matches.get(arrival):
                self._learn_name(arrival, line)
            elif any(same_work.is_earlier_annotation(arrival, line) for line in matches.values()):
                changes.counts["known_segmentations"] += 1
                continue
            else:
                line = self._new_line(work, arrival, unmatched)
            self._continue(work, arrival, line)
            for other in (each for each in unmatched if same_work.holds_earlier_annotation(each, arrival)):
                message = _(
                    '"%(name)s" is an earlier annotation by %(person)s, which COCO gave as another person\'s. '
                    "To count them once, undo the import of the COCO file."
                )
                changes.note(message, name=other.maker.name, person=arrival.maker.name)
        return work

    def keep(self, work: PageWork) -> None:
        if self._dry_run:
            self._foreseen[work.key] = work.lines
        for maker, (content, wish) in work.last_words.items():
            key = hash((work.key, maker))
            self._said[key] = content.boxes
            self._returns.pop(key, None)
            if wish:
                self._returns[key] = wish

    def returns(self) -> Iterator[tuple[UUID, list[Return]]]:
        by_capture = defaultdict(list)
        for wish in self._returns.values():
            by_capture[wish.capture_id].append(wish)
        return iter(by_capture.items())

    def bring_back(self, capture: Capture, wishes: list[Return], changes: PageChanges) -> list[Return]:
        """As new revisions, which an undo takes away. Call with the capture locked. Gives those that were still due."""
        lines = {each.id: line for line in stored_lines(capture, with_annotators=False) for each in line.revisions}
        blocks = dict(capture.segmentations.filter(pk__in=[w.revision_id for w in wishes]).values_list("pk", "blocks"))
        done = []
        for wish in (wish for wish in wishes if wish.revision_id in lines):
            line, drawn = lines[wish.revision_id], tuple(map(Block.from_json, blocks[wish.revision_id]))
            if not (line.current and (line.current.is_from_site or line.current.content == Content.of(drawn))):
                mark = next(each.assisted_by for each in line.revisions if each.id == wish.revision_id)
                self._store(capture, line, drawn, changes, mark)
                done.append(wish)
        return done

    def _learn_name(self, arrival: Arrival, line: Line) -> None:
        """So that a person is one contributor, also on the pages that only this form has."""
        if line.maker != arrival.maker and not (arrival.is_nameless or line.is_nameless):
            self._known_as.update((Annotator(each.id, each.name), line.maker.name) for each in arrival.annotators)

    def _new_line(self, work: PageWork, arrival: Arrival, unmatched: list[Line]) -> Line:
        maker, taken = arrival.maker, {line.maker for line in work.lines}
        if arrival.is_nameless:
            maker = same_work.unused_listing(work.lines, maker)
        for each in arrival.annotators:
            known = maker._replace(name=self._known_as.get(Annotator(each.id, each.name), maker.name))
            maker = maker if known in taken else known
        if others := [line.maker.name for line in unmatched if same_work.may_be_changed(arrival, line)]:
            message = _(
                '"%(name)s" is added beside %(others)s, whose blocks differ. COCO does not say who drew: if they are '
                "one person, undo the import of the COCO file."
            )
            work.changes.note(message, name=maker.name, others=", ".join(others[:5]))
        work.lines.append(Line(maker))
        return work.lines[-1]

    def _continue(self, work: PageWork, arrival: Arrival, line: Line) -> None:
        counts = work.changes.counts
        # What names nobody may be a coarser form of what is there.
        exactly = not arrival.is_nameless or line.is_nameless
        wanted = line.holding(arrival.content, exactly=exactly)
        is_settled = wanted is not None and (wanted is line.current or wanted.is_set_aside)
        is_site_work = line.is_of_account or any(each and each.is_from_site for each in (line.current, wanted))
        if is_site_work and not is_settled and (wanted or work.is_own_export):
            counts["outdated_segmentations"] += 1
            message = _('"%(name)s" has newer work on the site, which stays. The file\'s is left out.')
            work.changes.note(message, name=line.maker.name)
            return
        said = self._said.get(hash((work.key, line.maker)), arrival.content.boxes)
        if len(arrival.items) > 1 or said != arrival.content.boxes:
            message = _('"%(name)s" has more than one segmentation of this page. Only the last counts.')
            work.changes.note(message, name=line.maker.name)
        for item, content in arrival.items:
            if held := line.holding(content, exactly=exactly):
                work.changes.found_segmentations.append(held.id)
            # The same blocks may have come before, in a form that has no place for the mark.
            gains_mark = held and held is line.current and not is_site_work and _has_new_mark(item, held)
            if (held or is_settled) and not gains_mark:
                counts["known_segmentations"] += 1
            else:
                stored = self._store(work.capture, line, item.blocks, work.changes, item.assisted_by)
                held = line.current = Revision(stored.pk, content, assisted_by=tuple(stored.assisted_by))
                line.revisions.append(held)
            if held and item.annotator:
                line.annotators.add(item.annotator)
                work.changes.annotators[held.id] = item.annotator
        last = line.holding(arrival.content, exactly=exactly)
        wish = None
        if last and last is not line.current and not last.is_set_aside:
            wish = Return(work.capture.pk, last.id, line.maker, work.record.place)
        work.last_words[line.maker] = arrival.content, wish

    def _store(
        self, capture: Capture, line: Line, blocks: Sequence[Block], changes: PageChanges, mark: Sequence[str]
    ) -> Segmentation:
        collection, (kind, name, version, granularity) = capture.page.collection, line.maker
        if self._actor and not changes.added_segmentations:
            ensure_may_segment(self._actor, collection)
        author = None
        if kind == MANUAL:
            # On a page that was moved here, the contributor is another collection's.
            author = (
                User.objects.get(pk=line.author_id) if line.author_id else imported_contributor(collection.slug, name)
            )
        draft = Draft(
            blocks=blocks,
            granularity=granularity,
            kind=kind,
            author=author,
            name="" if author else name,
            version=version,
            imported=True,
            assisted_by=mark,
        )
        with within(_('segmentation "%(name)s"') % {"name": name}):
            stored = store_segmentation(capture, draft)
        changes.added_segmentations.append(stored.pk)
        changes.counts["segmentations"] += 1
        return stored


def _has_new_mark(item: SegmentationRecord, held: Revision) -> bool:
    return len(joined(item.assisted_by, held.assisted_by)) > len(held.assisted_by)
