import contextlib
import io
import zipfile

from playwright.sync_api import Error

from pageseg.chromium import launch_options
from tests.support.extension.person import Person, Popup
from tests.support.server import Api, wait_until


class ChromiumPopup(Popup):
    def __init__(self, connection, page):
        self.connection, self.page = connection, page

    def evaluate(self, expression):
        try:
            return self.page.evaluate(expression)
        except Error as error:
            # The popup closes or reloads itself after some actions.
            if "closed" in error.message or "destroyed" in error.message:
                return ""
            raise

    def close(self):
        self.evaluate("window.close()")
        self.connection.close()


class Chromium(Person):
    """With the zip that the server hands out, unpacked. The same folder keeps the same profile."""

    def __init__(self, playwright, server, folder, width=1280, height=900, scale=1):
        self.playwright, self.errors, self.popup = playwright, [], None
        package = Api(server).get(f"{server.url}/extension/chromium.zip").content
        zipfile.ZipFile(io.BytesIO(package)).extractall(folder / "extension")
        options = launch_options()
        options["args"] += [
            f"--load-extension={folder / 'extension'}",
            f"--window-size={width},{height}",
            f"--screen-info={{{2400 * scale:.0f}x{1400 * scale:.0f} devicePixelRatio={scale}}}",
            f"--force-device-scale-factor={scale}",
            "--remote-debugging-port=0",
            "--enable-unsafe-extension-debugging",
        ]
        self.context = playwright.chromium.launch_persistent_context(
            folder / "profile",
            **options,
            channel=None if options["executable_path"] else "chromium",
            no_viewport=True,
            ignore_default_args=["--disable-extensions", "--hide-scrollbars"],
        )
        self.context.set_default_timeout(90_000)
        self.port = (folder / "profile" / "DevToolsActivePort").read_text().split()[0]
        self.worker = next(iter(self.context.service_workers), None) or self.context.wait_for_event("serviceworker")
        self.id = self.worker.url.split("/")[2]
        self.devtools = self.context.browser.new_browser_cdp_session()
        self.tab = self.context.pages[0]
        self.tab.on("pageerror", lambda error: self.errors.append(error))
        self.tab.on("console", self._note_error)

    def _note_error(self, message):
        if message.type == "error" and "chrome-extension:" in message.location["url"]:
            self.errors.append(message.text)

    def quit(self):
        self.context.close()

    def visit(self, url, until="load"):
        self.tab.goto(url, wait_until=until)

    def address(self):
        self.tab.wait_for_timeout(1)
        return self.tab.url

    def allow(self, origin):
        """Grants a site in the browser's settings, since a headless browser cannot ask."""
        self.visit("chrome://extensions")
        self.on_page(f"chrome.developerPrivate.addHostPermission('{self.id}', '{origin}/*')")

    def resize(self, width):
        window = self.context.new_cdp_session(self.tab).send("Browser.getWindowForTarget")["windowId"]
        self.devtools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"width": width}})

    def _targets(self, kind):
        return self.devtools.send("Target.getTargets", {"filter": [{"type": kind}]})["targetInfos"]

    def _has_popup(self):
        return any("/popup/" in target["url"] for target in self._targets("page"))

    def click_toolbar(self):
        if self.popup:
            with contextlib.suppress(Error):
                self.popup.close()
        wait_until(lambda: not self._has_popup(), 60, "the last popup to close")
        tab = next(target for target in self._targets("tab") if not target["url"].startswith("chrome-extension:"))
        self.devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab["targetId"]})
        wait_until(self._has_popup, 60, "the popup")
        # Playwright finds a popup only when it connects.
        connection = self.playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{self.port}")
        page = next(page for page in connection.contexts[0].pages if "/popup/" in page.url)
        page.on("pageerror", lambda error: self.errors.append(error))
        self.popup = ChromiumPopup(connection, page)
        return self.popup

    @property
    def editor(self):
        frames = (frame for frame in reversed(self.tab.main_frame.child_frames) if not frame.is_detached())
        return next((frame for frame in frames if frame.url in ("", "about:blank")), None)

    def has_editor(self):
        self.on_page("0")
        with contextlib.suppress(Error):
            return bool(self.editor and self.in_editor("Boolean(document.querySelector('.live-destination'))"))
        return False

    def on_page(self, expression):
        return self.tab.evaluate(expression)

    def in_editor(self, expression):
        return self.editor.evaluate(expression)

    def point(self, x, y):
        self.tab.mouse.move(x, y)

    def click(self, x, y):
        self.tab.mouse.click(x, y)

    def turn_wheel(self, pixels):
        self.point(200, 200)
        self.tab.mouse.wheel(0, pixels)

    def press(self, key):
        self.tab.keyboard.press(key)
