"""What webhooks hear of watches. Only the watcher's own do."""

from django.utils.translation import gettext_lazy as _

from webhooks.events import Event

PAGE_CHANGED = Event("page.changed", _("A page that you watch has changed"))
SITE_DOWN = Event("site.down", _("A site that you watch is down"))
SITE_UP = Event("site.up", _("A site that you watch is back"))
