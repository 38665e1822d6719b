"""Any number of polls as flat arrays, so that a step of learning is a few NumPy calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pageseg.consensus.weighted.poll import NO_BLOCK, NO_LABEL, UNKNOWN, Poll

Indices = NDArray[np.intp]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Evidence:
    """A seat is a person on a page. Each array has an entry for each of what its name starts with."""

    people: list[str]
    labels: list[str]
    page_undrawn: Indices
    page_is_known: Indices
    seat_page: Indices
    seat_person: Indices
    candidate_page: Indices
    candidate_answer: Indices
    vote_candidate: Indices
    vote_person: Indices
    vote_label: Indices
    rivalry_candidate: Indices
    rivalry_rival: Indices

    @staticmethod
    def of(polls: Iterable[Poll], *, with_answers: bool) -> Evidence | None:
        """None with no polls."""
        people: dict[str, int] = {}
        labels: dict[str, int] = {}
        parts: dict[str, list[NDArray[np.int32]]] = defaultdict(list)
        first = 0
        for page, poll in enumerate(polls):
            seats = np.array([people.setdefault(name, len(people)) for name in poll.people], np.int32)
            numbers = [labels.setdefault(label, len(labels)) for label in poll.labels]
            # The negative marks index themselves, from the end.
            label_of = np.array([*numbers, UNKNOWN, NO_BLOCK, NO_LABEL], np.int32)
            answers = poll.answers if with_answers else np.full_like(poll.answers, UNKNOWN)
            columns = {
                "page_undrawn": np.array([poll.undrawn * with_answers]),
                "page_is_known": np.array([(answers != UNKNOWN).any()]),
                "seat_page": np.full_like(seats, page),
                "seat_person": seats,
                "candidate_page": np.full_like(answers, page),
                "candidate_answer": label_of[answers],
                "vote_candidate": poll.votes[:, 0] + first,
                "vote_person": seats[poll.votes[:, 1]],
                "vote_label": label_of[poll.votes[:, 2]],
                "rivalry_candidate": poll.rivals[:, 0] + first,
                "rivalry_rival": poll.rivals[:, 1] + first,
            }
            for name, column in columns.items():
                parts[name].append(column)
            first += len(answers)
        if not parts:
            return None
        arrays = {name: np.concatenate(parts.pop(name), dtype=np.intp) for name in list(parts)}
        return Evidence(list(people), list(labels), **arrays)

    def by_page(self, pages: Indices, values: Numbers) -> Numbers:
        return total(pages, values, len(self.page_undrawn))

    def by_person(self, people: Indices, values: Numbers) -> Numbers:
        return total(people, values, len(self.people))

    def by_candidate(self, candidates: Indices, values: Numbers) -> Numbers:
        return total(candidates, values, len(self.candidate_page))


def total(places: Indices, values: Numbers, count: int) -> Numbers:
    return np.bincount(places, values, count).astype(np.float64, copy=False)
