"""The priced cards of a page that is no sure list, and yet shows no sign of being about one thing."""

from collections.abc import Sequence
from statistics import median

from pageseg.mining.acquisition.candidate import Candidate
from pageseg.mining.acquisition.cards import Card
from pageseg.translation import gettext as _

_PANEL = 6
"""So many times longer than the usual card, one may be a panel with the page's own facts."""


class UnreadCards:
    def __init__(self, cards: Sequence[Card]) -> None:
        longest = _PANEL * median(card.length for card in cards)
        self._count = sum(card.has_price for card in cards)
        self._elements = {element for card in cards if card.length <= longest for element in card.inside}

    @property
    def note(self) -> str:
        return _(
            "The page shows %(count)s cards with prices, but was not recognised as a list. It was read as one thing,"
            " without them. To get the cards, use a wrapper."
        ) % {"count": self._count}

    def outside(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that are the page's own. Its scripts may repeat what a card shows."""
        held = {each for each in candidates if any(run.element in self._elements for run in each.fragment.runs)}
        keys = {each.key for each in held}
        return [
            each
            for each in candidates
            if each not in held and (each.fragment.runs or each.is_inferred or each.key not in keys)
        ]
