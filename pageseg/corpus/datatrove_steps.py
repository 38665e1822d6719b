"""Steps for datatrove, which spreads a corpus over many machines."""

from pageseg.extras import require_extra

require_extra("datatrove")

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import partial
from os import PathLike, fspath
from typing import Any

from datatrove.data import Document, DocumentsPipeline
from datatrove.io import open_file
from datatrove.pipeline.base import PipelineStep
from datatrove.pipeline.extractors.base import BaseExtractor, ExtractorSandbox
from datatrove.pipeline.readers.base import BaseDiskReader
from datatrove.utils.logging import logger
from datatrove.utils.typeshelper import StatHints

from pageseg.errors import InputError
from pageseg.files.kinds import Notice
from pageseg.files.page_read import read_stream
from pageseg.learners.array_file import MAX_BYTES, naming_the_model_file
from pageseg.mining.clustering import paths_of
from pageseg.mining.main_text.extract import Options, main_text_of, parse_page
from pageseg.mining.main_text.given_page import given_html, given_url
from pageseg.mining.main_text.learned.given_model import WRITER
from pageseg.mining.main_text.learned.model import TextModel
from pageseg.mining.main_text.learned.model_file import read_text_model, shipped_model
from pageseg.mining.main_text.metadata import Metadata
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.site_templates.template_file import TemplateIndex, read_templates

_FACTS = (*(each.name for each in fields(Metadata)), "type")


class PageReader(BaseDiskReader):
    """A document of HTML for each page of any file that MoB reads. It takes the arguments of datatrove's readers."""

    name = "📄 MoB pages"

    def read_file(self, filepath: str) -> Any:
        with self.data_folder.open(filepath, "rb") as file:
            for number, page in enumerate(read_stream(file, filepath, self._skip)):
                try:
                    record = {"text": page.text(), "url": page.url, "truncated": bool(page.notes)}
                except InputError as error:
                    self._skip(page.name, str(error))
                    continue
                if document := self.get_document_from_dict(record, filepath, number):
                    yield document

    def _skip(self, name: str, reason: str) -> None:
        if isinstance(reason, Notice):
            logger.info(f"{name}: {reason}")
        else:
            _count_drop(self, name, reason)


class MainTextExtractor(PipelineStep):
    """Replaces each document's HTML with its main text, and adds its metadata.

    `format` and `chunks` are as in `pageseg.extract`. `templates` is a file from `mob template learn`, and `model` one
    from `mob train --main-text`. Every machine must reach them. A page that takes over `timeout` seconds, or ends its
    process, is dropped.
    """

    name = "⛏ MoB main text"
    type = BaseExtractor.type

    def __init__(
        self,
        *,
        format: str = "text",
        chunks: int | None = None,
        templates: str | PathLike[str] | None = None,
        model: str | PathLike[str] | None = None,
        timeout: float = 60,
    ) -> None:
        super().__init__()
        if not timeout > 0:
            raise InputError(f"The timeout is {timeout!r}. Give a number of seconds above 0.")
        self.options, self.timeout = Options(format, chunks=chunks), timeout
        self.templates = None if templates is None else fspath(templates)
        if not isinstance(model, str | PathLike | None):
            raise InputError(f"The model must be a path, not {type(model).__name__}. Each machine reads the file.")
        self.model = None if model is None else fspath(model)
        # A wrong file is refused here, and not on every machine.
        self._known()
        self._model()

    def run(self, data: DocumentsPipeline, rank: int = 0, world_size: int = 1) -> Any:
        # Loaded here, the model counts against no page's timeout.
        options, known = replace(self.options, model=self._model() or shipped_model()), self._known()
        work = partial(_row_of, options=options, known=known, index=TemplateIndex(known))
        with ExtractorSandbox(self.timeout, warmup_text=("<p>Rye", "")) as sandbox:
            for document in data or ():
                self.stat_update(StatHints.total)
                with self.track_time():
                    row = _in_sandbox(sandbox, work, document)
                if isinstance(row, str):
                    _count_drop(self, document.metadata.get("url") or document.id, row)
                    continue
                self._fill(document, row)
                self.stat_update(StatHints.forwarded)
                self.update_doc_stats(document)
                yield document

    def _fill(self, document: Document, row: dict[str, Any]) -> None:
        metadata, document.text = document.metadata, row["text"]
        # datatrove's WARC reader has the day of the crawl in "date", which must not pass for that of publication.
        metadata |= {f"source_{name}": metadata[name] for name in _FACTS if name in metadata}
        # datatrove's Parquet writer takes its columns and their types from the first document, so none is left out.
        metadata |= {name: row.get(name, "") for name in _FACTS}
        if "chunks" in row:
            metadata["chunks"] = row["chunks"]
        if row["has_template"]:
            self.stat_update("with_template")

    def _known(self) -> Sequence[Template]:
        if self.templates is None:
            return ()
        with open_file(self.templates, "rb") as file:
            return read_templates(file.read(), self.templates)

    def _model(self) -> TextModel | None:
        if self.model is None:
            return None
        with naming_the_model_file(self.model, WRITER), open_file(self.model, "rb") as file:
            return read_text_model(file.read(MAX_BYTES))


def _in_sandbox(sandbox: ExtractorSandbox, work: object, document: Document) -> dict[str, Any] | str:
    try:
        return sandbox.process_document((document.text, document.metadata.get("url")), work)
    except TimeoutError:
        return "It took too long. Raise the timeout."
    except (EOFError, ConnectionError):
        return "Its process died. It may need more memory."


def _row_of(
    html: str, url: str | None, *, options: Options, known: Sequence[Template], index: TemplateIndex
) -> dict[str, Any] | str:
    """Or the reason why there is none."""
    try:
        page = parse_page(given_html(html), given_url(url), options)
        match = index.match(paths_of(page.outline).paths) if known else None
        main = main_text_of(page, NO_TEMPLATE if match is None else known[match], options)
    except InputError as error:
        return str(error)
    except Exception as error:
        return f"MoB failed with {type(error).__name__}. {error}"
    return main.as_row() | {"has_template": match is not None} if main.text.strip() else "It has no main text."


def _count_drop(step: PipelineStep, name: str, reason: str) -> None:
    """The first sentence is the cause, and the same for many pages."""
    logger.warning(f"{name}: {reason}")
    step.stat_update(StatHints.dropped, f"dropped: {reason.partition('. ')[0].rstrip('.')}")
