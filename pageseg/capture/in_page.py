"""Running the modules of `static/capture/` in a page."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, Self

from playwright.async_api import CDPSession

from pageseg.capture.options import CaptureError
from pageseg.translation import gettext as _

_MODULES = (
    "page-tree",
    "clipping",
    "layout-reader",
    "page-preparation",
    "cookie-dialogs",
    "dom-serializer",
    "foreign-frames",
    "page-reader",
)
_MODULE_SYNTAX = re.compile(r"^import .*;$|^export ", re.MULTILINE)


@cache
def script(*modules: str) -> str:
    """The modules as one plain script. A page's CSP would refuse to import them."""
    here = Path(__file__).resolve().parent
    folder = here / "scripts" if (here / "scripts").is_dir() else here.parents[1] / "static" / "capture"
    return "\n".join(_MODULE_SYNTAX.sub("", (folder / f"{name}.js").read_text("utf-8")) for name in modules)


class World:
    """A script world that shares the page's DOM, but none of the built-ins that the page may have changed."""

    def __init__(self, session: CDPSession, context_id: int) -> None:
        self._session = session
        self._context_id = context_id

    @classmethod
    async def create(cls, session: CDPSession) -> Self:
        frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]
        created = await session.send("Page.createIsolatedWorld", {"frameId": frame["id"]})
        world = cls(session, created["executionContextId"])
        await world.evaluate(script(*_MODULES))
        return world

    async def call(self, function: str, *arguments: Any) -> Any:
        return await self.evaluate(f"{function}(...{json.dumps(arguments)})")

    async def evaluate(self, expression: str) -> Any:
        answer = await self._session.send(
            "Runtime.evaluate",
            {"expression": expression, "contextId": self._context_id, "returnByValue": True, "awaitPromise": True},
        )
        if details := answer.get("exceptionDetails"):
            cause = details.get("exception", {}).get("description", details["text"]).partition("\n")[0]
            raise CaptureError(
                _("The page could not be read (%(cause)s). Save it as MHTML, and capture that.") % {"cause": cause}
            )
        return answer["result"].get("value")
