"""Running the modules of `static/capture/` in a page."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, Self

from playwright.async_api import CDPSession

from pageseg.capture.options import CaptureError
from pageseg.translation import gettext as _

_IMPORT = re.compile(r'^import [^;]* from "\./([\w-]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_WORLD_MODULES = ("page-reader", "loading-screen")


@cache
def script(*modules: str) -> str:
    """The modules, after those that they import, as one plain script. A page's CSP would refuse to import them."""
    here = Path(__file__).resolve().parent
    folder = here / "scripts" if (here / "scripts").is_dir() else here.parents[1] / "static" / "capture"
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = (folder / f"{name}.js").read_text("utf-8")
            for imported in _IMPORT.findall(source):
                add(imported)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    for module in modules:
        add(module)
    return "\n".join(sources.values())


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
        await world.evaluate(script(*_WORLD_MODULES))
        return world

    async def call(self, function: str, *arguments: Any) -> Any:
        return await self.evaluate(f"{function}(...{json.dumps(arguments)})")

    async def wait(self, function: str, *arguments: Any) -> Any:
        """Calls an asynchronous function. Once the page's scripts are paused, it would never return."""
        return await self.evaluate(f"{function}(...{json.dumps(arguments)})", is_promise=True)

    async def evaluate(self, expression: str, *, is_promise: bool = False) -> Any:
        answer = await self._session.send(
            "Runtime.evaluate",
            {
                "expression": expression,
                "contextId": self._context_id,
                "returnByValue": True,
                "awaitPromise": is_promise,
            },
        )
        if details := answer.get("exceptionDetails"):
            cause = details.get("exception", {}).get("description", details["text"]).partition("\n")[0]
            raise CaptureError(
                _("The page could not be read (%(cause)s). Save it as MHTML, and capture that.") % {"cause": cause}
            )
        return answer["result"].get("value")
