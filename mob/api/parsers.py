"""Reading request bodies, and choosing the answer's form."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from pageseg.errors import InputError
from pageseg.formats.json_text import parse_json


class JsonParser(BaseParser):
    """Lets NaN through, so that the field which holds it is the one named in the error."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return parse_json(stream.read(), _("The body"))
        except InputError as error:
            raise ParseError(str(error)) from error


class AnyAcceptHeader(DefaultContentNegotiation):
    """Each route has one form of answer, so asking for a screenshot with `Accept: image/png` is no error."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
