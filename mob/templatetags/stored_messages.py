"""`{{ job.error|in_readers_language }}`, in every template."""

from django import template

from jobs.stored_messages import in_readers_language

register = template.Library()
register.filter(in_readers_language)
