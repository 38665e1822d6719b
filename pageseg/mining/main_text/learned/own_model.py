"""A model from a user's own examples. This is the door to the training code."""

from collections.abc import Sequence

from pageseg.errors import InputError
from pageseg.extras import require_extra
from pageseg.mining.main_text.learned.examples import TextExample
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.model_file import shipped_model


def learn_text_model(examples: Sequence[TextExample], *, anew: bool = False) -> TextModel:
    """The shipped model as they correct it, or with `anew` one from nothing. For that, each has its type."""
    require_extra("training", InputError)
    from pageseg.mining.main_text.learned.model_train import corrected_model, train_text_model

    return train_text_model(examples) if anew else corrected_model(shipped_model(), examples)
