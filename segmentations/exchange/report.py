"""What an import did, or would do."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pageseg.formats.fields import storable
from pageseg.formats.records import Notice

MOST_LISTED = 100
# Segmentations that were not simply new or known.
SPECIAL_COUNTS = {
    "restored_segmentations": gettext_lazy("Earlier revisions that count again"),
    "outdated_segmentations": gettext_lazy("Left out for newer work on the site"),
    "withdrawn_segmentations": gettext_lazy("Left out as withdrawn"),
}


@dataclass
class ImportReport:
    collection: str
    dry_run: bool = False
    collection_added: bool = False
    public: bool = True
    counts: Counter[str] = field(default_factory=Counter)
    added_labels: list[str] = field(default_factory=list)
    mapped_labels: dict[str, str] = field(default_factory=dict)
    """By the name in the data set. An empty text means that the label is dropped."""
    unused_mappings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hint: str = ""
    """What is still to do before algorithms can be scored."""
    nesting: str = ""
    """That it made the collection nested, or what to do if blocks inside others were meant as a tree."""
    import_id: str | None = None
    """For undoing it. A dry run has none, nor has an import with no good record."""

    @property
    def has_pages(self) -> bool:
        """Whether any record was good, be it new or not."""
        return "pages" in self.counts

    def add_notice(self, notice: Notice) -> None:
        """All are counted, and the first hundred of each sort are kept."""
        sort, listed = ("errors", self.errors) if notice.is_error else ("notes", self.notes)
        self.counts[sort] += 1
        if len(listed) < MOST_LISTED:
            listed.append(storable(str(notice))[:1000])

    def to_json(self) -> dict[str, Any]:
        counted = ("pages", "captures", "segmentations", "known_segmentations", *SPECIAL_COUNTS, "errors", "notes")
        return {**vars(self), "has_pages": self.has_pages, "counts": {name: self.counts[name] for name in counted}}

    def lines(self) -> list[str]:
        """For a terminal."""
        lines = [_("Dry run: nothing was stored. An import would do this.")] if self.dry_run else []
        if self.collection_added:
            made = (
                _("Made the public collection %(name)s.") if self.public else _("Made the private collection %(name)s.")
            )
            lines.append(made % {"name": self.collection})
        if self.nesting:
            lines.append(self.nesting)
        if self.added_labels:
            lines.append(_("Added labels: %(labels)s.") % {"labels": ", ".join(self.added_labels)})
        if self.mapped_labels:
            pairs = ", ".join(f"{old} → {new or _('no label')}" for old, new in self.mapped_labels.items())
            lines.append(_("Mapped labels: %(labels)s.") % {"labels": pairs})
        if self.unused_mappings:
            unused = _("The data has no label %(labels)s to map. Check the spelling.")
            lines.append(unused % {"labels": ", ".join(self.unused_mappings)})
        totals = _(
            "Added to %(collection)s: pages %(pages)d, captures %(captures)d, segmentations %(segmentations)d. "
            "Segmentations already there: %(known_segmentations)d. Bad records: %(errors)d."
        )
        lines.append(totals % {"collection": self.collection, **self.to_json()["counts"]})
        lines += [
            _("%(what)s: %(count)d.") % {"what": title, "count": self.counts[name]}
            for name, title in SPECIAL_COUNTS.items()
            if self.counts[name]
        ]
        if self.import_id:
            lines.append(_("To take it back: mob imports undo %(id)s") % {"id": self.import_id})
        return [*lines, self.hint] if self.hint else lines
