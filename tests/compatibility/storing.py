"""`python -m tests.compatibility.storing VERSION` keeps what this version writes, for later versions to open.

Everything in it is generated, and its key and token open nothing else.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.data import ROOT
from tests.support.generated_sites import site_page
from tests.support.server import Api, Server

STORED = Path(__file__).with_name("stored")
KEY = {"MOB_SECRET_KEY": "the key of a generated site that only the tests open, and no secret"}
CAPTURE = ROOT / "mob/demo/captures/shop"

_FILL = """
import json
from django.conf import settings
from django.contrib.sessions.models import Session
from accounts.tokens import issue_token
from tests.support import full_site
from tests.support.routes import guarded_routes
settings.ALLOWED_HOSTS.append("testserver")
site = full_site.build()
Session.objects.all().delete()
addresses = [route.address(site.values) for route in guarded_routes() if route.api_class and "get" in route.actions]
print(json.dumps([issue_token(site.people["evaluator"], "test")[1], addresses]))
"""

_COUNT = """
import json
from django.apps import apps
print(json.dumps({model._meta.label: model._base_manager.count() for model in apps.get_models()}))
"""

# Not stored data, or data that expires.
_PASSING_ROUTES = ("/api/v1/schema", "/api/v1/jobs/", "/api/v1/me/tokens")
_PASSING_MODELS = ("jobs.", "auth.", "contenttypes.", "sessions.")


def row_counts(site):
    counts = json.loads(site.python(_COUNT))
    return {model: count for model, count in counts.items() if count and not model.startswith(_PASSING_MODELS)}


def file_results(site, folder):
    """What the stored wrapper, template and model make of a page."""

    def result(*arguments):
        return json.loads(site.mob(*arguments))

    page = folder / "page.html"
    return {
        "wrapper": result("wrapper", "apply", folder / "wrapper.json", page)["data"],
        "template": result("template", "strip", "--template", folder / "template.json", page)["text"],
        "model": result("segment", CAPTURE, "--model", folder / "model.npz")["segmentations"],
    }


def _store_site(site, folder):
    token, addresses = json.loads(site.python(_FILL))
    with site:
        client = Api(site, token)
        got = {each: client.get(site.url + each) for each in addresses if not each.startswith(_PASSING_ROUTES)}
    answers = {
        address: json.loads(answer.text.replace(site.url, ""))
        for address, answer in got.items()
        if answer.ok and answer.headers["Content-Type"] == "application/json"
    }
    site.mob("backup", folder / "backup.zip")
    shutil.rmtree(site.folder / "data/search-index", ignore_errors=True)
    shutil.make_archive(folder / "data", "zip", site.folder / "data")
    return {"token": token, "rows": row_counts(site), "answers": answers}


def _store_files(site, folder):
    pages = [site.folder / f"{number}.html" for number in range(4)]
    for number, page in enumerate(pages):
        page.write_text(site_page("alpha", number))
    shutil.copy(pages.pop(), folder / "page.html")
    site.mob("wrapper", "learn", *pages, "--out", folder / "wrapper.json")
    site.mob("template", "learn", *pages, "--out", folder / "template.json")
    site.mob("train", "held", "--out", folder / "model.npz")
    return {"files": file_results(site, folder)}


def main(version):
    folder = STORED / version
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = Server(scratch, **KEY)
        site.mob("user", "add", "first")
        expected = _store_site(site, folder) | _store_files(site, folder)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
