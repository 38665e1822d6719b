"""Which label a block has, from each person's confusions (Dawid and Skene, 1979)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pageseg.consensus.weighted.crowd import Crowd, Person
from pageseg.consensus.weighted.evidence import Evidence, Indices, Numbers, total
from pageseg.consensus.weighted.poll import NO_LABEL

_PRIOR_LABELS = 4
# How many blocks of a label it takes to outweigh what the person's accuracy says of their confusions.
_PRIOR_CONFUSIONS = 20


class LabelOptions:
    """An option is a label that a candidate was given. A link joins it to one of the candidate's labelled votes.

    A cell is an entry of a person's confusions, and a row is the cells of one true label.
    """

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        count = max(len(evidence.labels), 1)
        labelled = evidence.vote_label != NO_LABEL
        self.vote_candidate, self.vote_person = evidence.vote_candidate[labelled], evidence.vote_person[labelled]
        given = evidence.vote_label[labelled]
        known = np.flatnonzero(evidence.candidate_answer >= 0)
        keys = np.union1d(self.vote_candidate * count + given, known * count + evidence.candidate_answer[known])
        self.candidate, self.label = np.divmod(keys, count)
        self.candidate_votes = np.bincount(self.vote_candidate, minlength=len(evidence.candidate_page))
        self.link_option, link_vote = _links(self.candidate, self.candidate_votes)
        rows = self.vote_person[link_vote] * count + self.label[self.link_option]
        cells, self.link_cell = np.unique(rows * count + given[link_vote], return_inverse=True)
        cell_rows, self.cell_given = np.divmod(cells, count)
        self.cell_person, self.cell_true = np.divmod(cell_rows, count)
        self.cell_row = np.unique(cell_rows, return_inverse=True)[1]


@dataclass(frozen=True)
class LabelModel:
    accuracy: Numbers
    cell_counts: Numbers
    cell_row_totals: Numbers
    label_count: int

    @staticmethod
    def of(crowd: Crowd, options: LabelOptions) -> LabelModel:
        labels = options.evidence.labels
        people = [crowd.person(name) for name in options.evidence.people]
        cells = zip(options.cell_person.tolist(), options.cell_true.tolist(), strict=True)
        rows = [people[person].confusions.get(labels[true], {}) for person, true in cells]
        return LabelModel(
            np.array([person.label_accuracy for person in people]),
            np.array([row.get(labels[given], 0) for row, given in zip(rows, options.cell_given, strict=True)], float),
            np.array([sum(row.values()) for row in rows], float),
            max(crowd.label_count, len(labels)),
        )

    def chances(self, options: LabelOptions) -> Numbers:
        """Of each option being the true label. What is left of 1 is for the labels that nobody gave."""
        evidence = options.evidence
        accuracy = np.maximum(self.accuracy, 1 / self.label_count)
        slip = (1 - accuracy) / (self.label_count - 1)
        usual = np.where(
            options.cell_true == options.cell_given, accuracy[options.cell_person], slip[options.cell_person]
        )
        likelihood = (self.cell_counts + _PRIOR_CONFUSIONS * usual) / (self.cell_row_totals + _PRIOR_CONFUSIONS)
        against_slip = np.log(likelihood / slip[options.cell_person])
        scores = total(options.link_option, against_slip[options.link_cell], len(options.label))
        highest = np.zeros(len(evidence.candidate_page))
        np.maximum.at(highest, options.candidate, scores)
        odds = np.exp(scores - highest[options.candidate])
        ungiven = self.label_count - np.bincount(options.candidate, minlength=len(highest))
        sums = evidence.by_candidate(options.candidate, odds) + ungiven * np.exp(-highest)
        answers = evidence.candidate_answer[options.candidate]
        return np.where(answers >= 0, answers == options.label, odds / sums[options.candidate])

    def refitted(self, options: LabelOptions, block_chances: Numbers) -> LabelModel:
        evidence = options.evidence
        # A label that only one person gave says nothing about them.
        weights = block_chances * ((options.candidate_votes > 1) | (evidence.candidate_answer >= 0))
        chances = self.chances(options) * weights[options.candidate]
        counts = total(options.link_cell, chances[options.link_option], len(options.cell_row))
        right = evidence.by_person(options.cell_person, counts * (options.cell_true == options.cell_given))
        given = evidence.by_person(options.vote_person, weights[options.vote_candidate])
        accuracy = (right + _PRIOR_LABELS * Person().label_accuracy) / (given + _PRIOR_LABELS)
        return LabelModel(accuracy, counts, total(options.cell_row, counts, 0)[options.cell_row], self.label_count)


def _links(option_candidate: Indices, candidate_votes: Indices) -> tuple[Indices, Indices]:
    """Each option with each vote of its candidate. A candidate's votes lie next to one another."""
    sizes = candidate_votes[option_candidate]
    options = np.repeat(np.arange(len(sizes)), sizes)
    first_votes = (np.cumsum(candidate_votes) - candidate_votes)[option_candidate]
    return options, np.arange(len(options)) + (first_votes - (np.cumsum(sizes) - sizes))[options]
