"""A person's notices as an Atom feed. Feed readers do not log in, so its address holds a secret."""

from uuid import NAMESPACE_URL, uuid5

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.permissions import Action, requires
from jobs.languages import speaking
from watches.limits import NOTICES_IN_FEED
from watches.models import Watcher
from watches.news.bulletins import bulletins
from watches.visibility import visible_notices
from watches.watchers import link

_HEADERS = {"Cache-Control": "private, no-cache", "Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}


@requires(Action.READ)
@require_safe
def notice_feed(request: HttpRequest, secret: str) -> HttpResponse:
    watcher = get_object_or_404(Watcher.objects.select_related("user"), feed_secret=secret, user__is_active=True)
    # The links lead where the reader came, unless MOB_URL says otherwise.
    watcher.origin = request.build_absolute_uri("/").rstrip("/")
    with speaking(watcher.language):
        feed = _feed(watcher, request.path)
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type, headers=_HEADERS)


def _feed(watcher: Watcher, path: str) -> Atom1Feed:
    feed = Atom1Feed(
        title=_("Your watches on MoB"),
        link=link(watcher, reverse("watches")),
        description="",
        language=watcher.language,
        author_name="MoB",
        feed_url=link(watcher, path),
        feed_guid=uuid5(NAMESPACE_URL, f"mob:watcher:{watcher.pk}:{watcher.user.date_joined.timestamp()}").urn,
    )
    notices = visible_notices(watcher.user).select_related("page").order_by("-pk")[:NOTICES_IN_FEED]
    for bulletin in bulletins(watcher, list(notices)):
        notice = bulletin.notice
        feed.add_item(
            title=bulletin.title,
            link=bulletin.link,
            description=render_to_string("watches/news/entry.html", {"bulletin": bulletin}).strip(),
            unique_id=notice.pk.urn,
            pubdate=notice.created_at,
            updateddate=notice.created_at,
            categories=[notice.kind],
        )
    return feed
