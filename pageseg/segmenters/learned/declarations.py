"""The labels that a page's markup gives its candidates, where they can be believed."""

from collections.abc import Mapping, Sequence

import numpy as np

from pageseg.default_labels import default_label
from pageseg.dom.cues import declared_label
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.arrays import with_odds
from pageseg.segmenters.learned.candidates import Candidates

# A wrapper around the whole page may well have a class such as "ad-skin" or "sidebar".
_GREATEST_SHARE = {"ad": 0.3, "header": 0.6, "nav": 0.6, "footer": 0.6, "aside": 0.6, "form": 0.6}
# People's training pages seldom have HTML5 markup, so what it declares is weighed by rule: these multiply the odds.
_LABEL_ODDS = 20
_BLOCK_ODDS = 2


def declarations(candidates: Candidates) -> dict[int, str]:
    """By candidate, in document order."""
    own = np.flatnonzero(candidates.is_own)[1:]
    characters = candidates.node_tree.sum_below(candidates.node_characters, candidates.nodes)
    shares = np.minimum(characters / max(characters[0], 1), candidates.shares).tolist()
    declared: dict[int, str] = {}
    for index, owner in zip(own.tolist(), candidates.owners[own].tolist(), strict=True):
        label = declared_label(candidates.items[index].tag, candidates.items[index].attributes)
        if owner and label and shares[owner] <= _GREATEST_SHARE.get(label, 1):
            declared.setdefault(owner, label)
    # The header and footer of an article are not the page's.
    is_article = np.zeros(len(candidates))
    is_article[[owner for owner, label in declared.items() if label in ("article", "aside")]] = 1
    is_inner = candidates.tree.sum_above(is_article) > 0
    return {
        owner: label for owner, label in declared.items() if not (is_inner[owner] and label in ("header", "footer"))
    }


def raise_declared(chances: Floats, declared: Mapping[int, str]) -> Floats:
    """Each candidate's chance of being a block, given the markup."""
    raised, indices = chances.copy(), list(declared)
    raised[indices] = with_odds(chances[indices], _BLOCK_ODDS)
    return raised


def label_odds(
    learned: Floats, labels: Sequence[str], candidates: Candidates, chosen: Indices, declared: Mapping[int, str]
) -> Floats:
    """Chosen candidates × labels: the labeller's odds, given the markup."""
    meanings = [default_label(label) for label in labels]
    agrees = np.array([[meaning == declared.get(index) for meaning in meanings] for index in chosen.tolist()])
    # The training pages are home pages, whose long columns are mostly lists of links.
    odds = learned * ~np.outer(candidates.is_unlinked_text[chosen], [meaning == "nav" for meaning in meanings])
    return np.where(agrees, (odds + 0.03) * _LABEL_ODDS, odds)
