"""How an upper app changes what the editor asks for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from accounts.models import User
from pageseg.geometry import Block
from repository.models import Capture


@dataclass(frozen=True)
class Assignment:
    """With its defaults: a person's own free work on a capture."""

    name: str = ""
    """Shown above the page, such as a campaign's."""
    guidelines: str = ""
    granularity: int | None = None
    """Fixes the granularity."""
    blocks: Sequence[Block] | None = None
    """What to start from instead of the person's own work. Only for work that does not vote, such as a review."""
    send_url: str = ""
    """Takes the body of `POST segmentations`, and answers as that does or with `{"redirect": ADDRESS}`."""
    next_url: str = ""
    draft_name: str = ""
    """Keeps this work's draft apart from the person's own draft of the capture."""
    controls: str = ""
    """A template for the information panel, such as forms to skip or report the page. It gets `context`."""
    context: Mapping[str, Any] = field(default_factory=dict)


ASSIGNMENT_RULES: list[Callable[[User, Capture], Assignment | None]] = []
"""For the editor's own address. The first that gives an assignment wins."""


def assignment_for(user: User, capture: Capture) -> Assignment:
    return next(filter(None, (rule(user, capture) for rule in ASSIGNMENT_RULES)), Assignment())
