from django import template
from django.utils.formats import get_format

from pageseg.figures import format_figure
from repository.models import Collection

register = template.Library()


@register.filter
def figure(value: float | str | None) -> str:
    """As the tables print it. A template gives "" for a value that is missing."""
    return format_figure(None if isinstance(value, str) else value, get_format("DECIMAL_SEPARATOR"))


@register.filter
def has_results(collection: Collection) -> bool:
    """Whether its evaluation has anything for people who only read it."""
    return collection.releases.exclude(checksum="").exists() or collection.runs.exclude(f1=None).exists()
