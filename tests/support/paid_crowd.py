"""A paid participant, who comes by the link and works as the editor does."""

import json
import re

from django.test import Client
from django.urls import reverse

from campaigns.models import Participant
from tests.support.site import BLOCKS


def link_of(campaign, **query):
    return reverse("campaign-paid", args=[campaign.paid_link], query=query)


class Worker:
    def __init__(self, campaign, service_id="P1", parameter="PROLIFIC_PID", **query):
        self.campaign, self.browser = campaign, Client()
        self.link = link_of(campaign, **{parameter: service_id}, **query)
        assert self.browser.post(self.link).url == campaign.get_absolute_url()
        self.user = Participant.objects.get(campaign=campaign, service_id__iexact=service_id).user

    @property
    def row(self):
        return Participant.objects.get(user=self.user)

    @property
    def page(self):
        return self.browser.get(self.campaign.get_absolute_url()).text

    def take(self):
        """The editor's setup, or None where they are led to their own page."""
        self.shown = self.browser.get(reverse("campaign-next", args=[self.campaign.pk]), follow=True).text
        found = re.search(r'id="editor-setup"[^>]*>(.*?)</script>', self.shown)
        return found and json.loads(found[1])

    def send(self, setup, blocks=BLOCKS, **changes):
        blocks = [block.to_json() for block in blocks]
        body = {"capture": setup["capture"]["id"], "granularity": setup["granularity"], "blocks": blocks, "seconds": 60}
        return self.browser.post(setup["addresses"]["send"], body | changes, "application/json")

    def do(self, pages=1):
        for _ in range(pages):
            setup = self.take()
            assert self.send(setup).status_code == 201
        return setup

    def give_back(self, how):
        capture = self.take()["capture"]["id"]
        assert self.browser.post(reverse(f"campaign-{how}", args=[self.campaign.pk, capture])).status_code == 302
        return capture
