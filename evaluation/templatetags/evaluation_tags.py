from django import template
from django.utils.formats import get_format

from pageseg.figures import format_figure

register = template.Library()


@register.filter
def figure(value: float | str | None) -> str:
    """As the tables print it. A template gives "" for a value that is missing."""
    return format_figure(None if isinstance(value, str) else value, get_format("DECIMAL_SEPARATOR"))
