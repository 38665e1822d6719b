"""Learning a main-text model anew, or correcting one with a collection's own labels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pageseg.errors import InputError
from pageseg.learners.boosted_trees import Settings, boost
from pageseg.learners.network import fit_network
from pageseg.learners.threads import one_thread
from pageseg.mining.main_text.learned.examples import TextExample
from pageseg.mining.main_text.learned.lexicon_train import fit_correction, fit_lexicons
from pageseg.mining.main_text.learned.model import NETWORKS, PAGE_TYPES, TextModel
from pageseg.mining.main_text.learned.verdict import lone_log_odds
from pageseg.mining.outline import fingerprint

FEWEST_SITES_OF_A_TYPE = 5
_FOLDS = 5
_TREES = Settings(trees=120, rate=0.12, damping=100, rows_per_tree=8_000)
_DECAY = 0.01


def train_text_model(examples: Sequence[TextExample]) -> TextModel:
    """From nothing. Each example has its type and its site."""
    folds = _folds(examples)
    with one_thread():
        # The trees must see the words' scores as a new site gets them, so each page is scored without its own site.
        *partial, lexicon = fit_lexicons(examples, folds[:, None] != np.arange(_FOLDS + 1))
        scorers = [(partial[fold], each.page) for fold, each in zip(folds, examples, strict=True)]
        rows = np.concatenate([scorer.rows(page, scorer.type_chances(page)) for scorer, page in scorers])
        shares = np.concatenate([each.targets for each in examples])
        weights = np.concatenate([each.weights(0.75) for each in examples])
        lessons = rows, np.column_stack([1 - shares, shares]), weights / weights.mean()
        networks = tuple(fit_network(*lessons, seed, _DECAY) for seed in range(NETWORKS))
        return TextModel(lexicon, boost(*lessons, _TREES), networks, len(examples))


def corrected_model(model: TextModel, examples: Sequence[TextExample]) -> TextModel:
    """The model, with the names and words that mean something else on these pages. A few pages are enough."""
    if not any(each.targets.any() for each in examples):
        raise InputError("No page has any main text to learn from. Give pages with their content marked.")
    log_odds = np.concatenate([lone_log_odds(model, each.page) for each in examples])
    return replace(model, pages=len(examples), correction=fit_correction(examples, log_odds, model.lexicon))


def _folds(examples: Sequence[TextExample]) -> Any:
    """Each site is in one fold, and each type's sites are spread over the folds."""
    sites = {kind: {each.site for each in examples if each.page_type == kind} for kind in PAGE_TYPES}
    if scarce := [kind for kind in PAGE_TYPES if len(sites[kind]) < FEWEST_SITES_OF_A_TYPE]:
        raise InputError(
            f"A new model needs pages from {FEWEST_SITES_OF_A_TYPE} sites of each type, and there are fewer of: "
            f"{', '.join(scarce)}. Add pages, or correct the shipped model instead."
        )
    fold_of: dict[str, int] = {}
    for each in sorted(sites.values(), key=len):
        for site in sorted(each - fold_of.keys(), key=lambda site: (fingerprint(site), site)):
            fold_of[site] = len(fold_of) % _FOLDS
    return np.array([fold_of[each.site] for each in examples])
