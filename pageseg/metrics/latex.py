"""Any text as a table that pdfLaTeX and LuaLaTeX compile."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

MOST_ROWS_ON_A_PAGE = 40

_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # The default text font has no straight quote, and Spanish babel makes the character a command.
    '"': r"\texttt{\char34}",
    # After the \\ that ends a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
    # LuaTeX takes the replacement character for broken input.
    "\ufffd": "{[}U+FFFD]",
}
_LIGATURE = re.compile(r"([-',])(?=\1)")
# What pdfLaTeX prints with no package: Latin-1, Latin Extended-A and some punctuation, but for these.
_PRINTABLE = {*map(chr, range(0x180)), *"–—‘’“”…€", *_ESCAPES} - set("\xad«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ")
_CHARACTER_COMMAND = [
    r"% A character that the font lacks is printed as its code. If your document can print them all,",
    r"% put \newcommand{\mobchar}[2]{#2} in its preamble.",
    r'\providecommand{\mobchar}[2]{\ifdefined\Umathchar\iffontchar\font\string"#1 #2\else[U+#1]\fi\else[U+#1]\fi}%',
]

Cell = tuple[str, bool, Sequence[str]]
"""Its text, whether it is in a column of numbers, and its marks."""


def tabular(alignment: str, lines: Sequence[Sequence[Cell]], notes: Sequence[str]) -> str:
    """The first line is the header. Marks become footnotes, and a table too long for a page a `longtable`."""
    marks = dict.fromkeys(mark for line in lines for _text, _is_number, own in line for mark in own)
    signs = {mark: _sign(number) for number, mark in enumerate(marks)}
    header, *rows = (" & ".join(_cell(cell, signs) for cell in line) + r" \\" for line in lines)
    footnotes = [rf"\textsuperscript{{{sign}}}{escape(mark)}" for mark, sign in signs.items()]
    is_long = len(rows) > MOST_ROWS_ON_A_PAGE
    environment = "longtable" if is_long else "tabular"
    body = [
        rf"\begin{{{environment}}}{{{alignment}}}",
        *(r"\hline", header, r"\hline"),
        *([r"\endhead"] if is_long else []),
        *(*rows, r"\hline"),
        *(
            rf"\multicolumn{{{len(alignment)}}}{{p{{0.9\linewidth}}}}{{\footnotesize {note}}} \\"
            for note in (*footnotes, *map(escape, notes))
        ),
        rf"\end{{{environment}}}",
    ]
    needs = r"% Needs \usepackage{longtable}." if is_long else "% Needs no package."
    command = _CHARACTER_COMMAND if any(r"\mobchar{" in line for line in body) else []
    return "\n".join([needs, *command, *body, ""])


def escape(text: str) -> str:
    escaped = "".join(
        _ESCAPES.get(letter, letter) if letter in _PRINTABLE else rf"\mobchar{{{ord(letter):04X}}}{{{letter}}}"
        for letter in unicodedata.normalize("NFC", text)
    )
    return _LIGATURE.sub(r"\1{}", escaped)


def _cell(cell: Cell, signs: dict[str, str]) -> str:
    text, is_number, marks = cell
    written = re.sub(r"-(?=\d)", "$-$", escape(text)) if is_number else escape(text)
    return written + (rf"\textsuperscript{{{','.join(signs[mark] for mark in marks)}}}" if marks else "")


def _sign(number: int) -> str:
    """a to z, then aa to zz, and so on."""
    repeats, letter = divmod(number, len(ascii_lowercase))
    return ascii_lowercase[letter] * (repeats + 1)
