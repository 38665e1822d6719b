"""What a person does with the extension, in terms of a few steps that each browser's driver provides."""

import contextlib
import json

from playwright.sync_api import Error
from selenium.common.exceptions import WebDriverException

from tests.support.server import PASSWORD, wait_until

_FIND = """
const named = (text) => [...document.querySelectorAll("button, a")].findLast(
  (found) => found.checkVisibility() && (found.ariaLabel ?? found.textContent).trim() === text);
const centre = (found) => {
  found.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = found.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
};
"""


def script(expression):
    return f"(() => {{ {_FIND} return {expression}; }})()"


class Popup:
    """A driver adds `evaluate` and `close`."""

    def text(self):
        return self.evaluate("document.body?.innerText ?? ''")

    def shows(self, text):
        try:
            return wait_until(lambda: text in self.text(), 60, repr(text))
        except AssertionError as error:
            raise AssertionError(f"{error}, in:\n{self.text()}") from None

    def press(self, name):
        button = f"named({json.dumps(name)})"
        wait_until(lambda: self.evaluate(script(f"Boolean({button})")), 60, f"the button {name!r}")
        self.evaluate(script(f"{button}.click()"))

    def submit(self, **values):
        fields = {f"[name={name}]": value for name, value in values.items()}
        wait_until(lambda: self.evaluate(f"{json.dumps(list(fields))}.every((s) => document.querySelector(s))"), 60)
        self.evaluate(f"Object.entries({json.dumps(fields)}).forEach(([s, v]) => document.querySelector(s).value = v)")
        self.evaluate("document.querySelector('form button').click()")

    def log_in(self, name, password=PASSWORD):
        self.submit(login=name, password=password)
        wait_until(lambda: self.evaluate("!document.querySelector('form')"), 60, "the login")


class Person:
    """A driver adds the steps that differ between browsers, such as `click_toolbar`, `in_editor` and `point`."""

    def log_in(self, name):
        popup = self.click_toolbar()
        popup.shows("Change server")
        if "Log out" in popup.text():
            popup.press("Log out")
            # An expired login shows a form already, which logging out replaces.
            wait_until(lambda: "Log out" not in popup.text(), 60, "the logout")
        popup.log_in(name)
        popup.close()

    def open_editor(self, button="Segment this page", collection="default"):
        """`collection` is chosen where the editor offers the private place."""
        self.click_toolbar().press(button)
        self.settle_in()
        if collection and self.destination() == "~me":
            self.choose(0, collection)

    def destination(self):
        return self.in_editor("document.querySelector('.live-destination select').value")

    def settle_in(self):
        """Waits for the editor, and the first time puts away what covers the page."""
        wait_until(self.has_editor, 60, "the editor")
        wait_until(lambda: self.in_editor("document.hasFocus()"), 60, "the editor's focus")
        if self.in_editor(script("Boolean(named('Skip'))")):
            self.press_button("Skip")
            self.press_button("Close the panel")

    def press_button(self, name):
        button = f"named({json.dumps(name)})"
        wait_until(lambda: self.in_editor(script(f"Boolean({button})")), 90, f"the button {name!r}")
        self.click(*self.in_editor(script(f"centre({button})")))

    def editor_text(self):
        return self.in_editor("document.body.innerText")

    def sees(self, text):
        try:
            return wait_until(lambda: text in self.editor_text(), 90, repr(text))
        except AssertionError as error:
            raise AssertionError(f"{error}, in:\n{self.editor_text()}") from None

    def box_of(self, element):
        """On the page. `element` is a selector, or a script in brackets."""
        found = element if element.startswith("(") else f"document.querySelector({json.dumps(element)})"
        box = self.on_page(f"{found}.getBoundingClientRect().toJSON()")
        x, y = self.on_page("[scrollX, scrollY]")
        return [box["x"] + x, box["y"] + y, box["width"], box["height"]]

    def pick(self, element, key, inset=(5, 5)):
        """Points just inside an element's top left corner, and presses a label's key."""
        self.scroll_to(0)
        x, y, *_ = self.box_of(element)
        top = self.scroll_to(y - 100)
        before = len(self.blocks())
        self.point(x + inset[0], y + inset[1] - top)
        self.press(key)
        wait_until(lambda: len(self.blocks()) > before, 30, f"a block on {element}")

    def scroll_to(self, y):
        """Asks until the page stays there, since Firefox carries on with a smooth scroll that is under way."""
        scroll = f"(scrollTo({{top: {y}, behavior: 'instant'}}), scrollY)"
        plane = "document.querySelector('.mob-plane').getBoundingClientRect().top"

        def stays():
            top = self.on_page(scroll)
            wait_until(
                lambda: abs(self.in_editor(plane) + self.on_page("scrollY")) < 1,
                30,
                "the editor to follow the scrolling",
            )
            return self.on_page("scrollY") == top

        wait_until(stays, 30, "the page to rest")
        return self.on_page("scrollY")

    def blocks(self):
        """Where the editor draws them, in page coordinates."""
        return self.in_editor(
            """[...document.querySelectorAll('.mob-block')].map((block) => {
                 const [box, plane] = [block, block.closest('.mob-plane')].map((it) => it.getBoundingClientRect());
                 return [box.x - plane.x, box.y - plane.y, box.width, box.height].map(Math.round);
               })"""
        )

    def waits_for_blocks(self, blocks):
        """Also while the editor opens again on another view."""

        def are_there():
            with contextlib.suppress(Error, WebDriverException, AttributeError):
                return self.has_editor() and self.in_editor("document.hasFocus()") and self.blocks() == blocks

        wait_until(are_there, 30, f"the blocks {blocks}")

    def choose(self, index, value):
        """In the editor's lists: 0 is the collection and 1 the category."""
        self.in_editor(
            f"""((list) => {{
                  list.value = {json.dumps(value)};
                  list.dispatchEvent(new Event('change', {{bubbles: true}}));
                }})(document.querySelectorAll('.live-destination select')[{index}])"""
        )

    def fill(self, name, value):
        """The last field of that name in the review. It keeps the focus."""
        self.in_editor(
            f"""((field) => {{
                  field.focus();
                  field.value = {json.dumps(value)};
                  field.dispatchEvent(new Event('input', {{bubbles: true}}));
                }})([...document.querySelectorAll('dialog [name={name}]')].at(-1))"""
        )

    def field(self, name):
        return self.in_editor(f"document.querySelector('dialog [name={name}]').value")

    def review(self):
        self.press_button("Send")
        self.sees("Share this page?")

    def confirm(self, outcome="Your work is in the repository"):
        self.press_button("Confirm and send")
        self.sees(outcome)

    def send(self):
        self.review()
        self.confirm()
