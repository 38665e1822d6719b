"""Sites whose pages a function makes, and a crawl of one from start to end."""

import time
from collections import Counter
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from pageseg.crawler.crawler import Crawler
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.leads import State
from pageseg.crawler.plan import Plan
from pageseg.crawler.step import Pause
from pageseg.database import Database
from pageseg.fetch.guard import owner_guard
from pageseg.fetch.polite import Fetcher

_MOST_STEPS = 1500


def html(text, *links):
    return f"<!doctype html><title>A site</title><p>{text}</p>" + "".join(f'<a href="{to}">Go</a> ' for to in links)


def serve(site, make):
    """`make` takes a path and its query's fields, and gives a page, a status, or None for 404. Gives the requests."""
    asked = []

    def answer(handler):
        asked.append(handler.path)
        parts = urlsplit(handler.path)
        made = make(parts.path, dict(parse_qsl(parts.query))) or 404
        handler.send_response(made if isinstance(made, int) else 200)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        handler.wfile.write(str(made).encode())

    class Answers(dict):
        def get(self, path, _default):
            return super().get(path, (0, {}, answer))

    site.answers = Answers(site.answers)
    return asked


@dataclass
class Crawled:
    frontier: FileFrontier
    steps: list

    @property
    def pages(self):
        return [_path(step.address) for step in self.steps if step.page]

    def paths(self, state):
        return [_path(lead.url) for lead in self.frontier.leads([state])]

    @property
    def skipped(self):
        kept = (State.PAGE, State.FILE, State.LISTING, State.REDIRECT, State.PROBE)
        return Counter({state: count for state, count in self.frontier.counts().items() if state not in kept})


def _path(url):
    return "/" + url.split("/", 3)[3]


def crawl(*starts, frontier=None, guard=None, render=None, **plan):
    crawled = Crawled(frontier or FileFrontier(Database()), [])
    fetcher = Fetcher(delay=0, patience=0)
    crawler = Crawler(Plan(starts, **plan), crawled.frontier, fetcher, guard or owner_guard(), render)
    crawler.begin()
    while outcome := crawler.step():
        if isinstance(outcome, Pause):
            time.sleep(outcome.seconds)
        else:
            crawler.save(outcome)
            crawled.steps.append(outcome)
        assert len(crawled.steps) < _MOST_STEPS, f"Trapped at {outcome}"
    return crawled
