"""The landmarks that a page's author marked with HTML5 elements or roles."""

import numpy as np
from numpy.typing import NDArray

from pageseg.layout import Layout
from pageseg.learners.arrays import Floats
from pageseg.segmenters.learned.arrays import with_odds
from pageseg.segmenters.learned.candidates import Candidates
from pageseg.segmenters.learned.landmarks import ASIDE, FOOTER, HEADER, LANDMARKS, NAV

SECTIONING = frozenset({"HEADER", "FOOTER", "NAV", "ASIDE", "MAIN", "ARTICLE", "SECTION"})
_BY_TAG = {"HEADER": HEADER, "FOOTER": FOOTER, "NAV": NAV, "ASIDE": ASIDE}
_BY_ROLE = {"banner": HEADER, "contentinfo": FOOTER, "navigation": NAV, "complementary": ASIDE}
# The header and footer of one of these are not the page's.
_SCOPES = frozenset({"MAIN", "ARTICLE", "SECTION", "ASIDE", "BLOCKQUOTE", "FIGURE", "LI"})
_SCOPED = 1 << len(LANDMARKS)
_ODDS_OF_UNMARKED = 0.3
# Some authors put the whole page into a header or a sidebar.
_MOST_SHARE, _MOST_PROSE = 0.6, 1_000


def marked_landmarks(layout: Layout) -> NDArray[np.bool_]:
    """Nodes × landmarks: whether it lies in one."""
    marks = [0] * (len(layout.nodes) + 1)
    for index, node in enumerate(layout.nodes):
        mark = marks[node.parent]
        if not node.is_text:
            landmark = _BY_ROLE.get(node.attributes.get("role", ""))
            if landmark is None and not (mark & _SCOPED and node.tag in ("HEADER", "FOOTER")):
                landmark = _BY_TAG.get(node.tag)
            mark |= (0 if landmark is None else 1 << landmark) | (_SCOPED if node.tag in _SCOPES else 0)
        marks[index] = mark
    return np.array(marks[:-1], dtype=np.int64)[:, None] >> np.arange(len(LANDMARKS)) & 1 > 0


def with_markup(chances: Floats, candidates: Candidates) -> Floats:
    """Nodes × landmarks. What the author marked is certain, and what they left unmarked beside it is less likely."""
    marked = np.vstack([np.zeros(len(LANDMARKS)), marked_landmarks(candidates.layout)])[candidates.order]
    prose = candidates.node_characters * ~candidates.in_link
    is_believed = prose @ marked <= max(_MOST_SHARE * prose.sum(), _MOST_PROSE)
    is_used = is_believed & (candidates.node_characters @ marked > 0)
    # An author who marks some landmarks has probably marked the sidebar too.
    is_doubted = is_used | ((np.arange(len(LANDMARKS)) == ASIDE) & is_used.any())
    return np.maximum(marked * is_used, np.where(is_doubted, with_odds(chances, _ODDS_OF_UNMARKED), chances))
