"""A main-text model as a program or a command names it."""

import os
from functools import lru_cache
from pathlib import Path

from pageseg.errors import InputError
from pageseg.learners.array_file import MAX_BYTES, naming_the_model_file
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.model_file import read_text_model

GivenModel = TextModel | str | os.PathLike[str] | None

WRITER = "mob train --main-text"


def load_text_model(path: str | os.PathLike[str]) -> TextModel:
    """A file from `mob train --main-text`. It is read again only when it has changed."""
    with naming_the_model_file(path, WRITER):
        facts = Path(path).stat()
        return _load(Path(path).absolute(), (facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))


def given_model(model: object) -> TextModel | None:
    if model is None or isinstance(model, TextModel):
        return model
    if isinstance(model, str | os.PathLike):
        return load_text_model(model)
    kind = type(model).__name__
    raise InputError(f"The model must be a path or a TextModel, not {kind}. Give a file that `{WRITER}` wrote.")


@lru_cache(maxsize=4)
def _load(path: Path, state: tuple[int, ...]) -> TextModel:
    with path.open("rb") as file:
        return read_text_model(file.read(MAX_BYTES))
