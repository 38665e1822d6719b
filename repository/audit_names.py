"""How the log names pages, collections and labels, and finds their entries."""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db.models import Model, Q
from django.db.models.lookups import In
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.audit import address_digest
from accounts.audit_log import detail_text
from accounts.audit_names import yes_or_no
from accounts.audit_vocabulary import CHANGES, DETAILS, SEARCHES, Change, Detail, Name, as_stored, one_of
from accounts.models import AuditEntry
from pageseg.addresses import normalise_url, web_address
from pageseg.errors import InputError
from repository.ids import parse_id
from repository.models import Capture, Category, Collection, Label, Page
from repository.pages import matching

_MOST_FOUND = 300


def ids_among(values: Iterable[str]) -> list[UUID]:
    return [pk for value in values if (pk := parse_id(value))]


def name_of_page(page: Page, capture_id: UUID | None = None) -> Name:
    if page.taken_down:
        return Name(str(page), reverse("taken-down"))
    shown = capture_id or page.cover_id
    return Name(str(page), reverse("capture", args=[shown]) if shown else "")


def captures(ids: set[str]) -> dict[str, Name]:
    found = Capture.objects.filter(pk__in=ids_among(ids)).select_related("page")
    return _erased(ids) | {str(capture.pk): name_of_page(capture.page, capture.pk) for capture in found}


def collections(slugs: set[str]) -> dict[str, Name]:
    """A deleted one has the name that it had then."""
    deleted = AuditEntry.objects.filter(action="collection.delete", target__in=slugs).order_by("pk")
    found = Collection.objects.filter(slug__in=slugs).select_related("owner")
    return {entry.target: Name(entry.details.get("name", entry.target)) for entry in deleted} | {
        each.slug: Name(str(each), each.get_absolute_url()) for each in found
    }


def within_collections(paths: set[str]) -> dict[str, Name]:
    """For `collection/name`, where the thing is gone."""
    parts = {path: path.partition("/")[::2] for path in paths}
    named = collections({slug for slug, _name in parts.values()})
    return {path: Name(f"{named.get(slug, Name(slug)).text} › {name}") for path, (slug, name) in parts.items()}


def _pages(ids: set[str]) -> dict[str, Name]:
    return _erased(ids) | {str(page.pk): name_of_page(page) for page in Page.objects.filter(pk__in=ids_among(ids))}


def _erased(ids: set[str]) -> dict[str, Name]:
    return dict.fromkeys(ids, Name(str(_("An erased page"))))


def _categories(paths: set[str]) -> dict[str, Name]:
    found = Category.objects.filter(slug__in=[path.partition("/")[2] for path in paths]).select_related("collection")
    return within_collections(paths) | {
        f"{each.collection.slug}/{each.slug}": Name(
            f"{each.collection} › {each}",
            reverse("collection", args=[each.collection.slug], query={"category": each.slug}),
        )
        for each in found
    }


def _labels(slugs: set[str]) -> dict[str, Name]:
    found = Label.objects.filter(slug__in=slugs)
    return {label.slug: Name(label.name, reverse("manage-label", args=[label.slug])) for label in found}


def _label_lists(lists: set[str]) -> dict[str, Name]:
    named = _labels({slug for slugs in lists for slug in slugs.split()})
    return {
        slugs: Name(", ".join(named.get(slug, Name(slug)).text for slug in slugs.split()) or "–") for slugs in lists
    }


def _fields_of(model: type[Model]) -> dict[str, Detail]:
    """A change of settings reads as their form does."""
    details = {}
    for field in model._meta.concrete_fields:
        plain = yes_or_no if field.get_internal_type() == "BooleanField" else as_stored
        details[field.name] = Detail(field.verbose_name, one_of(field.flatchoices) if field.choices else plain)
    return details


def _about_pages(text: str) -> Q:
    addresses = {text}
    with suppress(InputError):
        addresses.add(normalise_url(web_address(text)))
    with suppress(InputError):
        addresses.add(normalise_url(web_address(f"http://{text}")))
    exact, alike = Page.objects.filter(url__in=addresses), matching(Page.objects.all(), text)
    page_ids = [
        pk for pages in (exact, alike) for pk in pages.order_by("-pk").values_list("pk", flat=True)[:_MOST_FOUND]
    ]
    capture_ids = Capture.objects.filter(page__in=page_ids).order_by("-pk").values_list("pk", flat=True)[:_MOST_FOUND]
    return (
        Q(address_digest__in=[address_digest(address) for address in addresses])
        | Q(target__in=[str(pk) for pk in page_ids])
        | Q(In(detail_text("capture"), [str(pk) for pk in capture_ids]))
    )


def _about_collections(text: str) -> Q:
    slugs = list(Collection.objects.filter(name__icontains=text).values_list("slug", flat=True)[:_MOST_FOUND])
    return Q(target__in=slugs) | Q(In(detail_text("collection"), slugs))


_SETTINGS = _fields_of(Collection) | {"labels": Detail(_("labels"), _label_lists)}
_MOVE = {"was": Detail(_("before"), collections), "now": Detail(_("after"), collections)}

CHANGES.update(
    {
        "page.take_down": Change(_("Took a page down"), _pages),
        "page.restore": Change(_("Restored a page"), _pages),
        "page.move": Change(_("Moved a page"), _pages, _MOVE),
        "page.category": Change(_("Changed a page's category"), _pages),
        "page.delete": Change(_("Deleted a page"), _pages),
        "capture.delete": Change(_("Deleted a version of a page"), _pages),
        "capture.list": Change(_("Added a list of addresses"), collections),
        "collection.add": Change(_("Made a collection"), collections, _SETTINGS),
        "collection.change": Change(_("Changed a collection"), collections, _SETTINGS),
        "collection.delete": Change(_("Deleted a collection"), collections),
        "category.add": Change(_("Added a category"), _categories),
        "category.rename": Change(_("Renamed a category"), _categories),
        "category.remove": Change(_("Removed a category"), _categories),
        "member.add": Change(_("Added a member"), collections),
        "member.remove": Change(_("Removed a member"), collections),
        "label.add": Change(_("Made a label"), _labels, _fields_of(Label)),
        "label.change": Change(_("Changed a label"), _labels, _fields_of(Label)),
    }
)
DETAILS.update(
    {
        "page": Detail(_("address")),
        "capture": Detail(_("page"), captures),
        "collection": Detail(_("collection"), collections),
        "category": Detail(_("category")),
        "addresses": Detail(_("addresses")),
    }
)
SEARCHES.extend((_about_pages, _about_collections))
