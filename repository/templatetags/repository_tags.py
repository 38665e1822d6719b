from django import template

from repository.quota import storage_of
from repository.visibility import count_pages

register = template.Library()
register.simple_tag(count_pages)
register.simple_tag(storage_of)
