"""What the library's page types are called on the site."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class TypeName(NamedTuple):
    one: "StrOrPromise"
    many: "StrOrPromise"


PAGE_TYPE_NAMES = {
    "article": TypeName(_("Article"), _("Articles")),
    "forum": TypeName(_("Forum thread"), _("Forum threads")),
    "product": TypeName(_("Product page"), _("Product pages")),
    "collection": TypeName(_("Product list"), _("Product lists")),
    "listing": TypeName(_("Listing"), _("Listings")),
    "documentation": TypeName(_("Documentation page"), _("Documentation pages")),
    "service": TypeName(_("Service page"), _("Service pages")),
}
