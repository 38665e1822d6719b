"""Slots let an upper app add to a lower app's page without being imported by it.

`{% slot "NAME" %}` renders every template in `templates/slots/NAME/`, in the order of their names.
"""

from functools import cache

from django import template
from django.utils.safestring import SafeString, mark_safe

from mob.paths import ASSETS

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    assert context.template is not None
    engine = context.template.engine
    return mark_safe("".join(engine.get_template(filler).render(context) for filler in _fillers(name)))


@cache
def _fillers(name: str) -> list[str]:
    return [f"slots/{name}/{path.name}" for path in sorted((ASSETS / f"templates/slots/{name}").glob("*.html"))]
