"""Adding a site in this process, one job at a time."""

from urllib.parse import urlsplit

from jobs.kinds import Queue
from jobs.runner import drain, due_jobs, run_job
from pageseg.snapshot import Snapshot
from repository.models import Capture
from tests.support.site import api_as


class EchoBrowser:
    """Gives the page as it was fetched. `meanwhile` takes its path, and happens while it works."""

    def __init__(self):
        self.meanwhile = lambda _path: None

    def capture(self, origin, options, on_stage=None):
        self.meanwhile(urlsplit(origin.url).path)
        html = origin.serve(origin.url).body.decode() if origin.serve else "<p>Asked for anew"
        return Snapshot(options.window_width, 2000, origin.url, "Made", html=html)


def ask_for(user, urls, collection="news", **fields):
    return api_as(user).post("/api/v1/crawls", {"urls": urls, "collection": collection, **fields})


class Followed:
    """A crawl, as its owner sees it through the API."""

    def __init__(self, user, urls, **fields):
        answer = ask_for(user, urls, **fields)
        assert answer.status_code == 202, answer.json()
        self.id, self.api = answer.json()["id"], api_as(user)
        self.path = f"/api/v1/crawls/{self.id}"

    def read(self):
        return self.api.get(self.path).json()

    def finish(self):
        drain(Queue.CAPTURES)
        return self.read()

    def post(self, verb, **fields):
        return self.api.post(f"{self.path}/{verb}", fields)

    def addresses(self, **query):
        return self.api.get(f"{self.path}/addresses", query).json()["results"]

    def skipped(self):
        return {each["outcome"]: each["count"] for each in self.read()["skipped"]}


def take_turns(count):
    for _ in range(count):
        run_job(due_jobs().filter(queue=Queue.CAPTURES).order_by("-priority", "pk").first())


def captured_paths():
    """In the order in which they were captured."""
    return [urlsplit(url).path for url in Capture.objects.order_by("pk").values_list("page__url", flat=True)]
