import os

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.support.extension.person import Person, Popup
from tests.support.server import Api, wait_until
from tests.support.services import program

_CLICK_TOOLBAR = """
const { ExtensionParent } = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
ExtensionParent.apiManager.global.browserActionFor(WebExtensionPolicy.getByID(arguments[0]).extension).triggerAction(window);
"""
_POPUP = "document.querySelector('browser.webextension-popup-browser')"
# WebDriver has no handle for a popup, so its own actor in that document runs the script.
_IN_POPUP = f"""
const [expression, done] = arguments;
const shown = {_POPUP}?.browsingContext?.currentWindowGlobal;
if (!shown?.documentURI.spec.includes("/popup/")) done("");
else shown.getActor("MarionetteCommands").executeScript(`return ${{expression}}`, [], {{}}).then(done, () => done(""));
"""


class FirefoxPopup(Popup):
    def __init__(self, firefox):
        self.firefox = firefox

    def evaluate(self, expression):
        with self.firefox.driver.context("chrome"):
            return self.firefox.driver.execute_async_script(_IN_POPUP, expression)

    def close(self):
        with self.firefox.driver.context("chrome"):
            self.firefox.driver.execute_script(f"{_POPUP}?.closest('panel').hidePopup()")
            wait_until(lambda: self.firefox.driver.execute_script(f"return !{_POPUP}"), 60, "the popup to close")


class Firefox(Person):
    def __init__(self, server, folder, width=1280, height=900, scale=1):
        self.errors = []
        if not os.environ.get("MOB_GECKODRIVER"):
            pytest.skip("MOB_GECKODRIVER is not set: .ci/install provides geckodriver")
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        options.add_argument("--headless")
        options.page_load_strategy = "eager"
        options.set_preference("layout.css.devPixelsPerPx", str(scale))
        screen = {"MOZ_HEADLESS_WIDTH": f"{2400 * scale:.0f}", "MOZ_HEADLESS_HEIGHT": f"{1400 * scale:.0f}"}
        service = webdriver.FirefoxService(
            os.environ["MOB_GECKODRIVER"], service_args=["--allow-system-access"], env=os.environ | screen
        )
        self.driver = webdriver.Firefox(options, service)
        self.driver.set_script_timeout(120)
        self.driver.set_window_size(width, height)
        package = folder / "mob-firefox.zip"
        package.write_bytes(Api(server).get(f"{server.url}/extension/firefox.zip").content)
        self.id = self.driver.install_addon(str(package), temporary=True)

    def quit(self):
        self.driver.quit()

    def visit(self, url, until="load"):
        self.driver.get(url)
        if until == "load":
            wait_until(lambda: self.on_page("document.readyState") == "complete", 60, "the page")

    def address(self):
        return self.driver.current_url

    def resize(self, width):
        self.driver.set_window_size(width, self.driver.get_window_size()["height"])

    def click_toolbar(self):
        popup = FirefoxPopup(self)
        popup.close()
        with self.driver.context("chrome"):
            self.driver.execute_script(_CLICK_TOOLBAR, self.id)
        return popup

    def has_editor(self):
        try:
            return self.in_editor("Boolean(document.querySelector('.live-destination'))")
        except WebDriverException:
            return False

    def on_page(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _within_editor(self, step):
        host = self.driver.find_element(By.CSS_SELECTOR, "[data-mob-overlay]")
        self.driver.switch_to.frame(host.shadow_root.find_element(By.CSS_SELECTOR, "iframe"))
        try:
            return step()
        finally:
            self.driver.switch_to.default_content()

    def in_editor(self, expression):
        return self._within_editor(lambda: self.on_page(expression))

    def point(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y))
        actions.perform()

    def click(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def turn_wheel(self, pixels):
        actions = ActionBuilder(self.driver, duration=0)
        actions.wheel_action.scroll(200, 200, 0, pixels)
        actions.perform()

    def press(self, key):
        key = {"Enter": Keys.ENTER, "ArrowUp": Keys.ARROW_UP}.get(key, key)
        self._within_editor(lambda: webdriver.ActionChains(self.driver).send_keys(key).perform())
