from django import template

from repository.capturing.ordering import job_of

register = template.Library()
register.simple_tag(job_of, name="capture_job")
