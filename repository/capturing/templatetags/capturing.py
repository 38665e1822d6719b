from datetime import datetime

from django import template

from accounts.permissions import Viewer
from repository.capturing.capture_order import job_of
from repository.capturing.expiry import KEPT_FOR
from repository.models import Capture, Collection
from repository.rights import may_add
from repository.viewer_memo import ask_once

register = template.Library()
register.simple_tag(job_of, name="capture_job")


@register.filter
def may_add_to(viewer: Viewer, collection: object) -> bool:
    """The site's frame asks too, on pages whose `collection` may be anything."""
    return isinstance(collection, Collection) and ask_once(may_add, viewer, collection)


@register.filter
def expiry(capture: Capture) -> datetime:
    return capture.changed_at + KEPT_FOR
