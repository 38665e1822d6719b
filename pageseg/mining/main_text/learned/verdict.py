"""From the model's odds, and what the site repeats, to the chunks that are kept."""

import numpy as np
from numpy.typing import NDArray

from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.learned.coherence import (
    under_headline,
    with_every_post,
    with_price,
    with_products,
    without_bare_headings,
    without_gaps,
)
from pageseg.mining.main_text.learned.features import Description, describe_page, group_sums
from pageseg.mining.main_text.learned.model import PAGE_TYPES, TextModel
from pageseg.mining.outline import Cue

_ARTICLE, _FORUM, _PRODUCT = map(PAGE_TYPES.index, ("article", "forum", "product"))
_TEXTS = [_ARTICLE, PAGE_TYPES.index("documentation")]
_LISTS = [PAGE_TYPES.index("listing"), PAGE_TYPES.index("collection")]
_MAY_SELL = 0.1
_TRUST_IN_RULES = 1.0
"""In log odds, on an article: the rules know the furniture of news better than the training pages teach it."""
_TRUST_WITH_TEMPLATE = 2.0
_AGAINST_COMMENTS = 3.0
_AGAINST_TEASERS = 1.0
_AGAINST_TEMPLATE = 6.0
"""Only against what the rules drop too. They keep a table's labels, which every page repeats."""


def choose(page: Evidence, guess: list[int], model: TextModel) -> tuple[list[int], str]:
    """The content's chunks, and the page's type. `guess` is what the rules would keep."""
    described = describe_page(page, guess)
    log_odds, types = _predict(model, described)
    if page.template.pages > 1:
        log_odds -= _AGAINST_TEMPLATE * _in_template(page, described) * (1 - described.guessed)
    if model.correction:
        log_odds += model.correction.scores(described)
    # Where the rules know the site's place for its stories, they count for more. Gaps are mended all the same.
    trust = _TRUST_WITH_TEMPLATE * types[_ARTICLE] * bool(page.template.bodies) * (2 * described.guessed - 1)
    is_kept = best_cut(1 / (1 + np.exp(-np.clip(log_odds + trust, -30, 30))), described.sizes)
    if types[_FORUM] > 0.5:
        is_kept = with_every_post(described, log_odds, is_kept)
    is_kept = without_gaps(described, log_odds, is_kept)
    if types[_PRODUCT] > _MAY_SELL:
        is_kept = with_price(page, described, is_kept)
    if types[_LISTS].sum() > 0.5:
        is_kept = with_products(page, described, log_odds, is_kept)
    is_kept = without_bare_headings(described, is_kept)
    kept = np.flatnonzero(is_kept[described.units.of_chunk]).tolist()
    return under_headline(page, described, kept), PAGE_TYPES[types.argmax()]


def lone_log_odds(model: TextModel, page: Description) -> Floats:
    """Before a template and a correction have their say."""
    return _predict(model, page)[0]


def best_cut(chances: Floats, sizes: Floats) -> NDArray[np.bool_]:
    """The likeliest units, as many as give the best expected F1 over their words."""
    order = np.argsort(-chances, kind="stable")
    hits = np.cumsum((sizes * chances)[order])
    last = np.argmax(hits / (np.cumsum(sizes[order]) + hits[-1]))
    return chances >= chances[order[last]]


def _predict(model: TextModel, page: Description) -> tuple[Floats, Floats]:
    log_odds, types = model.predict(page)
    against = _AGAINST_COMMENTS * page.has_cue(Cue.COMMENTS) + _AGAINST_TEASERS * np.maximum(
        page.in_teasers, page.linked
    )
    log_odds += types[_ARTICLE] * (_TRUST_IN_RULES * (2 * page.guessed - 1) - against * (1 - page.guessed))
    # Cards and posts of one kind should fare alike, so each moves halfway to the mean of its slot.
    counts, sums = group_sums(page.kinds, np.column_stack([np.ones(len(log_odds)), log_odds])).T
    return log_odds + (1 - types[_TEXTS].sum()) * (page.items > 0) * (sums / counts - log_odds) / 2, types


def _in_template(page: Evidence, described: Description) -> Floats:
    """The share of each unit that the site repeats, or that stands where the site keeps furniture."""
    units, lengths = described.units, np.array(page.lengths)
    is_repeated = np.logical_or(page.is_constant, page.is_recurring)
    is_furniture = np.isin(units.slots, list(page.template.furniture)) & (np.array(page.cues) >= Cue.FURNITURE)
    repeated = units.sum_chunks(lengths * is_repeated) / units.sum_chunks(lengths)
    return np.maximum(repeated, units.max_above(is_furniture)[units.leaves] / 2)
