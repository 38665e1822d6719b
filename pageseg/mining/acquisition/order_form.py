"""The buttons of a page, and the parts in which a visitor picks a variant."""

from functools import cached_property

from pageseg.mining.acquisition import controls
from pageseg.mining.acquisition.phrase_sets import Phrases
from pageseg.mining.acquisition.text import Element, Fragment, Text

_LEVELS = 3
_PICKER_REACH = 40


def button_around(fragment: Fragment) -> Element | None:
    around = fragment.element.outwards(_LEVELS + 1) if fragment.element else ()
    buttons = [each for each in around if each.line_count <= 2 and controls.is_button(each.tag, each.attributes)]
    return next((each for each in buttons if controls.is_disabled(each.attributes)), buttons[0] if buttons else None)


class OrderForm:
    def __init__(self, text: Text, options: Phrases) -> None:
        self._text = text
        self._options = options

    def is_in_picker(self, element: Element) -> bool:
        return any(map(self._is_picker, element.outwards(_LEVELS)))

    def is_refused(self, fragment: Fragment) -> bool:
        """A disabled button says the opposite of its words, unless it may be waiting for a variant to be picked."""
        button = button_around(fragment)
        if button is None or not controls.is_disabled(button.attributes):
            return False
        return self._picker_lines.isdisjoint(range(button.first_line - _PICKER_REACH, button.first_line + 1))

    def _is_picker(self, element: Element) -> bool:
        is_named = element.line_count < _PICKER_REACH and self._options.occur_in(element.names)
        return is_named or controls.is_option(element.tag, element.attributes)

    @cached_property
    def _picker_lines(self) -> set[int]:
        pickers = filter(self._is_picker, self._text.elements)
        return {*self._text.select_lines, *(element.first_line for element in pickers)}
