"""People who use a running site at random. Each step picks its objects from what the site holds just then."""

import io
import json
from collections import Counter
from zipfile import ZipFile

from pageseg.formats import layout_json, webis
from pageseg.geometry import Block
from tests.support.fluid_layouts import blocks_on, fluid_layout
from tests.support.site import png

SHARED = ("north", "south")
_TAGS = ("HEADER", "ARTICLE", "ASIDE", "FOOTER")
# Few, so that pages share files and steps meet on one page.
_COLOURS, _ADDRESSES = ("white", "ivory", "azure", "linen", "snow", "beige"), 14


class RandomUse:
    """A step is a method that takes a `Random`, and gives the answer that it ended on."""

    def __init__(self, server):
        self.server, self.backups, self.succeeded = server, [], Counter()
        (self.admin,) = server.add_users("boss", role="admin")
        self.people = server.add_users("one", "two", "three")
        self.sent = []
        for slug in SHARED:
            self._open(slug)

    def step(self, name, chance):
        answer = getattr(self, name)(chance)
        if answer is not None:
            assert answer.status_code < 500, f"{name}: {answer.request.url}\n{self.server.output()[-6000:]}"
            self.succeeded[name] += answer.ok

    def add(self, chance):
        """As the extension does."""
        layout, person = fluid_layout(chance.choice((1000, 1280)), chance.choice((0, 90))), chance.choice(self.people)
        page = {"url": _address(chance), "width": layout.width, "height": layout.height}
        page["collection"] = chance.choice((*SHARED, *SHARED, "~me"))
        work = {"page": page, "granularity": 5, "blocks": [block.to_json() for block in blocks_on(layout, *_TAGS)]}
        parts = {
            "segmentation": json.dumps(work),
            "layout": layout_json.write(layout),
            "screenshot": png(layout.width, layout.height, chance.choice(_COLOURS)),
            "html": f"<!doctype html><title>A page</title><p>Text number {chance.randrange(5)}",
        }
        return self._remember(person, person.post("segmentations", files=parts))

    def add_file(self, chance):
        file = ("saved.html", f"<!doctype html><title>Saved</title><h1>Number {chance.randrange(3)}</h1>")
        where = {"collection": chance.choice(SHARED)}
        return chance.choice(self.people).post("captures", data=where, files={"file": file})

    def upload(self, chance):
        person = chance.choice(self.people)
        if page := self._page(person, chance):
            blocks = [Block(0, 0, 500, 100 + chance.choice((0, 20, 40)), "header"), Block(0, 200, 500, 100, "footer")]
            work = {"granularity": 5, "blocks": [block.to_json() for block in blocks]}
            return self._remember(person, person.post("segmentations", json={**work, "capture": page["captures"][0]}))
        return None

    def withdraw(self, chance):
        person, segmentation = chance.choice(self.sent[-8:] or [(None, None)])
        return person and person.delete(f"segmentations/{segmentation}")

    def move(self, chance):
        actor = chance.choice((self.admin, self.admin, *self.people))
        page, target = self._page(actor, chance), chance.choice((*SHARED, "default"))
        return page and actor.patch(f"pages/{page['id']}", json={"collection": target})

    def delete(self, chance):
        actor = chance.choice((self.admin, self.admin, *self.people))
        pages = [page["id"] for page in (self._page(actor, chance), self._page(actor, chance)) if page]
        return actor.post("pages/delete", json={"pages": pages})

    def delete_collection(self, chance):
        slug = chance.choice(SHARED)
        answer = self.admin.delete(f"collections/{slug}", params={"confirm": slug})
        self._open(slug)
        return answer

    def take_down(self, chance):
        if not (page := self._page(self.admin, chance)):
            return None
        answer = self.admin.put(f"pages/{page['id']}/takedown")
        return self.admin.delete(f"pages/{page['id']}/takedown") if chance.random() < 0.7 else answer

    def change_tolerance(self, chance):
        return self.admin.patch(f"collections/{chance.choice(SHARED)}", json={"tolerance": chance.choice((0, 30, 60))})

    def import_pages(self, chance):
        data = io.BytesIO()
        with ZipFile(data, "w") as archive:
            for number in chance.sample(range(8), 3):
                drawn = {f"worker-{each}": (Block(0, 0, 600, chance.choice((200, 300))),) for each in range(2)}
                page = webis.to_json(webis.WebisPage(f"{number:06}", 600, 400, drawn))
                archive.writestr(f"{number:06}/annotations.json", json.dumps(page))
                archive.writestr(f"{number:06}/screenshot.png", png(600, 400, _COLOURS[number % len(_COLOURS)]))
        address = f"collections/{chance.choice(SHARED)}/imports"
        return self.admin.post(address, files={"file": ("set.zip", data.getvalue())})

    def undo_import(self, chance):
        imports = self.admin.get(f"collections/{chance.choice(SHARED)}/imports").json().get("results")
        return self.admin.post(f"imports/{chance.choice(imports[:3])['id']}/undo") if imports else None

    def release(self, chance):
        return self.admin.post(f"collections/{chance.choice(SHARED)}/releases", json={"name": f"v{chance.random()}"})

    def export(self, chance):
        return chance.choice(self.people).post(f"collections/{chance.choice(SHARED)}/exports", json={"format": "json"})

    def look(self, chance):
        """Which also draws thumbnails, and asks for a method that is then kept current."""
        if not (page := self._page(self.admin, chance)):
            return None
        capture = page["captures"][0]
        for address in (f"/captures/{capture}/thumbnail", f"/captures/{capture}/", "/collections/north/"):
            assert self.admin.get(self.server.url + address).status_code < 500, self.server.output()[-6000:]
        return self.admin.get(f"captures/{capture}/best", params={"granularity": 5, "method": "fusion"})

    def back_up(self, chance):
        path = self.server.folder / f"backup-{chance.random()}.zip"
        self.server.mob("backup", path)
        self.backups.append(path)
        self.succeeded["back_up"] += 1

    def _open(self, slug):
        self.admin.post("collections", json={"slug": slug, "who_may_add": "anybody", "who_may_segment": "anybody"})

    def _page(self, person, chance):
        pages = [page for page in person.get("pages").json()["results"] if page["captures"]]
        return chance.choice(pages[: chance.choice((3, 50))]) if pages else None

    def _remember(self, person, answer):
        if answer.ok:
            self.sent.append((person, answer.json()["id"]))
        return answer


def _address(chance):
    number = chance.randrange(_ADDRESSES)
    return f"https://site-{number % 4}.example/{number}"
