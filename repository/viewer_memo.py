"""Parts of a page come from different apps, and often ask the same about its viewer."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from accounts.permissions import Viewer

Subject = TypeVar("Subject", bound=Hashable)
Answer = TypeVar("Answer")


def ask_once(question: Callable[[Viewer, Subject], Answer], viewer: Viewer, subject: Subject) -> Answer:
    """Only for templates. The answer is kept on `request.user`, so it ends with the request."""
    answers: dict[Hashable, Answer] = vars(viewer).setdefault("_answers", {})
    if (question, subject) not in answers:
        answers[question, subject] = question(viewer, subject)
    return answers[question, subject]
