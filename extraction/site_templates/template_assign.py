"""Giving each page of a collection its template, and learning templates anew only where that can change them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from extraction.site_templates.models import PageContent, SiteTemplate
from extraction.site_templates.page_strip import outline_to_learn, template_of
from extraction.site_templates.unread_captures import read_capture
from jobs.progress import batches
from jobs.set_aside import set_aside_on_failure
from pageseg.mining.clustering import PagePaths
from pageseg.mining.frequencies import Hashes
from pageseg.mining.site_templates.page_groups import group_pages
from pageseg.mining.site_templates.template_file import TemplateIndex, template_to_json
from pageseg.mining.site_templates.template_learn import learn_template, sample
from pageseg.spool import Spool
from repository.locks import lock_collections

ALWAYS_CLUSTERED_UP_TO = 2_000
_NEW_SHARE_TO_CLUSTER = 0.1
_ALWAYS_LEARNED_UP_TO = 20
_GROWTH_TO_LEARN = 0.25


class _Standing(NamedTuple):
    """A page's place before this clustering."""

    page: UUID
    template: UUID | None
    duplicate_of: UUID | None
    is_clustered: bool


def pack(hashes: Hashes) -> bytes:
    return hashes.astype("<u4").tobytes()


def _unpack(data: bytes | memoryview) -> Hashes:
    return np.frombuffer(data, dtype="<u4").astype(np.uint32)


def assign_templates(collection_id: int) -> None:
    """In a large collection a few new pages only join the known templates. They are clustered once they add up."""
    contents = PageContent.objects.filter(collection_id=collection_id)
    count = contents.count()
    if count <= ALWAYS_CLUSTERED_UP_TO or contents.filter(is_clustered=False).count() > _NEW_SHARE_TO_CLUSTER * count:
        _cluster(collection_id, contents)
        return
    for row in list(SiteTemplate.objects.filter(collection_id=collection_id, learned_at_size=0)):
        distinct = list(row.contents.filter(duplicate_of=None).order_by("pk").values_list("pk", flat=True))
        if len(distinct) > 1:
            _learn(row, distinct)
        else:
            row.contents.update(is_stripped=False)
            row.delete()
    rows = list(SiteTemplate.objects.filter(collection_id=collection_id))
    templates = TemplateIndex([template_of(row) for row in rows])
    for page_id, paths in list(contents.filter(is_stripped=False, is_clustered=False).values_list("pk", "paths")):
        found = templates.match(_unpack(paths))
        _update(collection_id, [page_id], template=None if found is None else rows[found], duplicate_of=None)


def _cluster(collection_id: int, contents: QuerySet[PageContent]) -> None:
    pages, paths = [], []
    fields = ("terms", "paths", "domain", "title_ends", "pk", "template", "duplicate_of", "is_clustered")
    with closing(Spool[Hashes]()) as terms:
        for page_ids in batches(list(contents.order_by("pk").values_list("pk", flat=True))):
            for row in contents.filter(pk__in=page_ids).order_by("pk").values_list(*fields):
                terms.append(_unpack(row[0]))
                paths.append(PagePaths(_unpack(row[1]), row[2], tuple(row[3])))
                pages.append(_Standing(*row[4:]))
        grouping = group_pages(paths, terms)
    unclaimed = {row.pk: row for row in SiteTemplate.objects.filter(collection_id=collection_id).defer("learned")}
    clusters: dict[int, list[_Standing]] = defaultdict(list)
    for page, cluster, original in zip(pages, grouping.clusters, grouping.originals, strict=True):
        clusters[cluster].append(page)
        duplicate_of = None if pages[original] is page else pages[original].page
        if duplicate_of != page.duplicate_of:
            _update(collection_id, [page.page], duplicate_of=duplicate_of)
    for cluster in sorted(clusters, key=lambda cluster: -len(clusters[cluster])):
        distinct = [pages[index] for index in grouping.members[cluster]]
        template = _template_for(collection_id, distinct, unclaimed) if len(distinct) > 1 else None
        _update(
            collection_id,
            [page.page for page in clusters[cluster] if page.template != template],
            template=template,
            is_stripped=False,
        )
    _update(collection_id, [page.page for page in pages if not page.is_clustered], is_clustered=True)
    for template_ids in batches(list(unclaimed)):
        SiteTemplate.objects.filter(pk__in=template_ids).delete()


def _template_for(collection_id: int, pages: list[_Standing], unclaimed: dict[UUID, SiteTemplate]) -> UUID:
    """The cluster takes over the template that most of its pages had, so that a template's address lasts."""
    earlier = Counter(page.template for page in pages if page.template in unclaimed).most_common(1)
    row = unclaimed.pop(earlier[0][0]) if earlier and earlier[0][0] else None
    if row:
        new = sum(not page.is_clustered or page.template != row.pk for page in pages)
        change = max(new, abs(len(pages) - row.learned_at_size))
        if row.learned_at_size and change <= (
            _GROWTH_TO_LEARN * row.learned_at_size if len(pages) > _ALWAYS_LEARNED_UP_TO else 0
        ):
            return row.pk
    row = row or SiteTemplate(collection_id=collection_id)
    _learn(row, [page.page for page in pages])
    return row.pk


def _learn(row: SiteTemplate, page_ids: list[UUID]) -> None:
    chosen = PageContent.objects.filter(pk__in=sample(page_ids), collection=row.collection_id)
    outlines = []
    for content in chosen.select_related("capture__page").order_by("pk"):
        with set_aside_on_failure(content.pk):
            outlines.append(read_capture(content.capture, outline_to_learn))
    learned = template_to_json(learn_template([outline for outline in outlines if outline]))
    with transaction.atomic():
        lock_collections(row.collection_id)
        has_changed = row._state.adding or learned != row.learned
        has_lost_one = chosen.count() < len(outlines)
        row.learned, row.learned_at_size = learned, 0 if has_lost_one else len(page_ids)
        row.save()
        if has_changed:
            row.contents.update(is_stripped=False)


def _update(collection_id: int, page_ids: Sequence[UUID], **values: Any) -> None:
    """Pages may have been erased or moved since they were read."""
    for batch in batches(page_ids):
        with transaction.atomic():
            lock_collections(collection_id)
            contents = PageContent.objects.filter(collection=collection_id)
            original = values.get("duplicate_of")
            if original is None or contents.filter(pk=original).exists():
                contents.filter(pk__in=batch).update(**values)
