"""YOLO's predictions: a text file for each picture, with a line for each detection."""

import re
from pathlib import Path, PureWindowsPath

from pageseg.errors import InputError
from pageseg.formats.detections import Detection, Detections, UnusableResults, checked_confidence
from pageseg.formats.image_ids import id_in_name
from pageseg.text_files import open_text
from pageseg.translation import gettext as _

_LINE = re.compile(r"\d+(\.0*)?([ \t]+[-+.\d][-+.,\deE]*){4,}[ \t]*(?:[\r\n]|\Z)")
_LONGEST_LINE = 1_000_000
# A box may pass its picture's edge, but not by the picture's own size.
_GREATEST_SHARE = 2


def recognises(start: str) -> bool:
    return bool(_LINE.match(start))


def read(path: Path, name: str, found: Detections) -> None:
    file_name = PureWindowsPath(name).name
    key = id_in_name(file_name) or name
    found.open(key, file_name, name, is_yolo=True)
    where = _("%(name)s, line %(number)s")
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if not (words := line.partition("#")[0].strip("\ufeff\x1a").split()):
                continue
            place = where % {"name": name, "number": number}
            try:
                found.add(key, _detection(words, place))
            except UnusableResults:
                raise
            except InputError as error:
                found.pass_over(place, str(error))


def _detection(words: list[str], place: str) -> Detection:
    """A box or an outline has an even count of numbers, so an odd one ends with the confidence."""
    try:
        number, *values = map(float, words)
    except ValueError:
        number, values = -1.0, []
    if len(values) < 4 or not number.is_integer() or not 0 <= number < 10**9 or not all(abs(v) < 1e9 for v in values):
        raise InputError(_("It is not a detection. Give “class x y width height confidence”, as plain numbers."))
    confidence = checked_confidence(values.pop(), place) if len(values) % 2 else None
    if max(map(abs, values)) > _GREATEST_SHARE:
        message = _("YOLO's coordinates go from 0 to 1. Divide pixels by the picture's width and height.")
        raise UnusableResults(f"{place}: {message}")
    category = int(number) + 1
    if len(values) > 4:
        xs, ys = values[::2], values[1::2]
        outline = [[list(zip(xs, ys, strict=True))]]
        return Detection(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys), category, confidence, outline)
    centre_x, centre_y, width, height = values
    if width < 0 or height < 0:
        raise InputError(_('It has a negative size. Give a positive "width" and "height".'))
    return Detection(centre_x - width / 2, centre_y - height / 2, width, height, category, confidence)
