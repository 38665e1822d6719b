"""`mob train --main-text`: the examples in each kind of source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from mob.cli import import_after_django
from mob.cli.batch import progress
from mob.cli.page_batch import PageBatch, tell
from mob.cli.terminal import say
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.mining.main_text.learned.examples import TextExample
from pageseg.mining.main_text.learned.labelled_blocks import ContentLabels, labelled_example
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.own_model import learn_text_model
from pageseg.mining.main_text.learned.text_folder import example_of, is_text_folder, read_text_folder
from pageseg.segmenters.learned.data_sets import html_of, read_true_pages
from pageseg.segmenters.learned.examples import Truth

_LEAST_FOUND = 0.2
"""Of a text's words. With fewer in its page, the two do not belong together."""
_FOLDER = "a folder of pages, each with its text in NAME.txt or NAME.json"

_Labelled = tuple[str, str, Layout, Sequence[Truth]]
"""A page's name, HTML, layout and ground truth."""


def text_model_of_collection(name: str, release: str, labels: Sequence[str], batch: PageBatch) -> TextModel:
    content = ContentLabels(labels)
    labelled_pages = import_after_django("mob.cli.collection_train").labelled_pages
    examples = _settled(lambda: list(_of_blocks(labelled_pages(name, release, batch), content, batch)), content)
    content.check()
    return _learn(examples, anew=False)


def text_model_of_files(sources: Sequence[str], labels: Sequence[str], batch: PageBatch, *, anew: bool) -> TextModel:
    folders = [source for source in sources if is_text_folder(Path(source))]
    if anew and (others := [source for source in sources if source not in folders]):
        raise InputError(f'{others[0]} is not {_FOLDER}. --anew needs one, with a "type" in each JSON file.')
    if labels and len(folders) == len(sources):
        raise InputError("--content-labels is for labelled blocks, and these pages have texts. Leave it out.")
    content = ContentLabels(labels)
    return _learn(_settled(lambda: _of_files(sources, folders, content, batch, anew=anew), content), anew=anew)


def _settled(read: Callable[[], list[TextExample]], content: ContentLabels) -> list[TextExample]:
    """What a label's name means is known only when all labels have been met."""
    examples = read()
    return read() if content.was_misled else examples


def _of_files(
    sources: Sequence[str], folders: Sequence[str], content: ContentLabels, batch: PageBatch, *, anew: bool
) -> list[TextExample]:
    has_blocks = False
    examples: list[TextExample] = []
    for source in sources:
        with batch.item(source):
            if source in folders:
                examples += _of_texts(Path(source), batch, anew=anew)
                continue
            for page in progress(_true_pages(Path(source), batch), "page"):
                has_blocks = True
                examples += _of_blocks([page], content, batch)
    if has_blocks:
        content.check()
    return examples


def _learn(examples: Sequence[TextExample], *, anew: bool) -> TextModel:
    if not examples:
        raise InputError(f"There is no page to learn from. Give labelled blocks, or {_FOLDER}.")
    say(f"Training on {len(examples):,} pages…")
    return learn_text_model(examples, anew=anew)


def _of_texts(folder: Path, batch: PageBatch, *, anew: bool) -> Iterator[TextExample]:
    for page in progress(read_text_folder(folder, batch.skip), "page"):
        with batch.item(page.file):
            example = example_of(page)
            if example is None:
                tell(page.file, ["Its HTML has no text, so it is left out."])
            elif anew and example.page_type is None:
                tell(page.file, ['It has no "type", which --anew needs, so it is left out.'])
            # Among the many pages of a new model, a few whose text is filled in by scripts do no harm.
            elif not anew and example.page.sizes @ example.targets <= _LEAST_FOUND * len(page.text.split()):
                tell(page.file, ["Its text is empty, or little of it is in the page, so it is left out."])
            else:
                yield example


def _true_pages(path: Path, batch: PageBatch) -> Iterator[_Labelled]:
    for page, layout, truths in read_true_pages(path, batch.notice, keep_labels=True):
        with batch.item(page.place):
            yield page.place, html_of(page), layout, truths


def _of_blocks(pages: Iterable[_Labelled], content: ContentLabels, batch: PageBatch) -> Iterator[TextExample]:
    for name, html, layout, truths in pages:
        with batch.item(name):
            if example := labelled_example(html, layout, truths, content):
                yield example
            else:
                tell(name, ["None of its text is in a block of content, so it is left out."])
