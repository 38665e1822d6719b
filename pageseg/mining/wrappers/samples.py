"""Learning a wrapper from the HTML of sample pages."""

from collections.abc import Callable, Iterable

from pageseg.errors import InputError
from pageseg.mining.garbage import collector_paused
from pageseg.mining.wrappers.address_learn import with_addresses
from pageseg.mining.wrappers.columns import learn_columns
from pageseg.mining.wrappers.families import largest_family
from pageseg.mining.wrappers.long_runs import thin_runs
from pageseg.mining.wrappers.pattern import Wrapper
from pageseg.mining.wrappers.pattern_learn import merge_trees
from pageseg.mining.wrappers.price_names import plain_names_for_rows
from pageseg.mining.wrappers.sample_survey import surveyed
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.translation import gettext as _

MAX_PAGES = 200


def learn_wrapper(
    pages: Iterable[str], *, addresses: bool = False, on_stranger: Callable[[int], None] | None = None
) -> Wrapper:
    """Learns from two or more pages of one template, or from one page with repeated records.

    A page of another template is left out, and `on_stranger` gets its index. With `addresses`, the targets of links
    and images become fields.
    """
    trees = (read_tree(html, page=number) for number, html in enumerate(pages))
    return learn_from_trees(trees, addresses=addresses, on_stranger=on_stranger)


@collector_paused()
def learn_from_trees(
    trees: Iterable[PageNode], *, addresses: bool = False, on_stranger: Callable[[int], None] | None = None
) -> Wrapper:
    """As `learn_wrapper`, for callers who read each page with `read_tree` and a page number of its own.

    The trees are changed.
    """
    distinct: dict[tuple[str, ...], PageNode] = {}
    for tree in trees:
        # A page given twice would make its data look like template.
        distinct.setdefault(tree.texts(), tree)
        if len(distinct) > MAX_PAGES:
            raise InputError(
                _("A wrapper is learned on at most %(limit)s pages, and ten are enough. Give fewer.")
                % {"limit": MAX_PAGES}
            )
    if not distinct:
        raise InputError(_("There is no page to learn from. Give two or more pages of one template."))
    samples = list(distinct.values())
    family = largest_family(samples)
    if len(family) == 1 < len(samples):
        raise InputError(_("The pages do not share a template. Give pages of one kind from one site."))
    for tree in samples:
        if on_stranger and tree not in family:
            on_stranger(tree.page)
    learn_columns(family)
    thin_runs(family)
    wrapper = plain_names_for_rows(surveyed(merge_trees(family), family))
    return with_addresses(wrapper, family) if addresses else wrapper
