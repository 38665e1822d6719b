"""A formula as TeX, once, from whichever of its copies a page has."""

import re
import unicodedata

from selectolax.lexbor import LexborHTMLParser, LexborNode

FORMULA_TAGS = frozenset({"math", "mjx-container"})

_DEEPEST = 60
_PROSE_NAMES = frozenset({"tex", "latex", "mathjax", "LaTeX", "TeX"})
"""On a picture they name one formula, and elsewhere a text that may have some."""
_KATEX_HEIGHT = re.compile(r"top:\s*-(\d+(?:\.\d+)?)em")
_KATEX_BASELINE = 2.7
_TEX_SOURCE = 'annotation[encoding="application/x-tex"], annotation[encoding="TeX"], annotation[encoding="LaTeX"]'
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style\s(.*)\}", re.DOTALL)
_COMMENT = re.compile(r"(?<!\\)%.*\n")
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))
_ESCAPED = {ord(sign): f"\\{sign}" for sign in "{}$%#&_"} | {ord("\\"): "\\backslash "} | _INVISIBLE
_TOKENS = frozenset({"mi", "mn", "mo", "mtext", "ms"})
_SILENT = frozenset({"annotation", "annotation-xml", "mphantom", "none"})
_PATTERNS = {
    "msup": "{0}^{{{1}}}",
    "msub": "{0}_{{{1}}}",
    "msubsup": "{0}_{{{1}}}^{{{2}}}",
    "munderover": "{0}_{{{1}}}^{{{2}}}",
    "munder": "\\underset{{{1}}}{{{0}}}",
    "mover": "\\overset{{{1}}}{{{0}}}",
    "mfrac": "\\frac{{{0}}}{{{1}}}",
    "mroot": "\\sqrt[{1}]{{{0}}}",
}
_SIBLINGS_TO_SOURCE = 4


def formula_of(node: LexborNode) -> str | None:
    """Between `$`, or `$$` if it is displayed. Empty for a copy whose source follows, and None for no formula."""
    attributes = node.attributes
    if node.tag == "script":
        kind = attributes.get("type") or ""
        if kind.startswith("math/mml"):
            return _of_markup(node.text())
        return _delimited(node.text(), "mode=display" in kind)
    if node.tag == "img":
        return _delimited((attributes.get("alt") or "").strip("$ "), False) or None
    if node.tag == "math":
        source = node.css_first(_TEX_SOURCE)
        tex = (source.text() if source else attributes.get("alttext")) or _tex(node, 0)
        return _delimited(tex, attributes.get("display") == "block")
    names = (attributes.get("class") or "").split()
    if _PROSE_NAMES.intersection(names):
        return None
    if _has_source_after(node):
        return ""
    if node.text(deep=False).strip() or len(node.css("math, p")) > 1:
        return None
    if (math := node.css_first("math")) is not None:
        return formula_of(math)
    if (drawn := node.css_first(".katex-html")) is not None:
        return _delimited(_tex_of_katex(drawn, 0), False)
    if markup := attributes.get("data-mathml"):
        return _of_markup(markup)
    if (drawn := node.css_first("mjx-math, [data-mml-node=math]")) is not None:
        tex = drawn.attributes.get("data-latex") or _tex(drawn, 0)
        return _delimited(tex, attributes.get("display") == "true")
    if "mwe-math-element" in names and (picture := node.css_first("img")) is not None:
        return formula_of(picture)
    return None


def is_formula_source(node: LexborNode) -> bool:
    return node.tag == "script" and (node.attrs.get("type") or "").startswith("math/")


def _has_source_after(node: LexborNode) -> bool:
    """MathJax 2 draws its preview and its formula before the script that they come from."""
    sibling = node
    for _ in range(_SIBLINGS_TO_SOURCE):
        if (following := sibling.next) is None or (following.text_content or "").strip():
            return False
        if is_formula_source(sibling := following):
            return True
    return False


def _of_markup(markup: str) -> str:
    math = LexborHTMLParser(markup).css_first("math")
    return "" if math is None else formula_of(math) or ""


def _delimited(tex: str, is_displayed: bool) -> str:
    tex = _COMMENT.sub(" ", tex).strip()
    if wrapped := _STYLE_WRAPPER.fullmatch(tex):
        tex = wrapped[1]
    tex = " ".join(tex.split())
    sign = "$$" if is_displayed else "$"
    return f"{sign}{tex}{'{}' if tex[-1] == chr(92) else ''}{sign}" if tex else ""


def _tex(node: LexborNode, depth: int) -> str:
    """Of MathML, or of MathJax 3's drawing of it, which keeps its element names."""
    attributes = node.attributes
    name = attributes.get("data-mml-node") or (node.tag or "").removeprefix("mjx-")
    if name in _SILENT:
        return ""
    if name in _TOKENS or depth > _DEEPEST:
        text = (node.text().strip() or _drawn_text(node)).translate(_ESCAPED)
        is_word = name == "mtext" or (len(text) > 1 and text.isalpha())
        return f"\\text{{{node.text().translate(_ESCAPED) or text}}}" if is_word and text else text
    parts = [_tex(part, depth + 1) for part in _parts(node, name)]
    if name == "mfrac" and re.fullmatch(r"0(?:px|pt|em)?", attributes.get("linethickness") or ""):
        return "{" + " \\atop ".join(parts) + "}"
    if name in _PATTERNS:
        base, others = "".join(parts[:1]), [*parts[1:], "", ""]
        is_grouped = name.startswith("msu") and len(base) > 1 and not base.isdigit()
        return re.sub(
            r"([_^])\{(\w)\}$", r"\1\2", _PATTERNS[name].format(f"{{{base}}}" if is_grouped else base, *others)
        )
    if name == "msqrt":
        return f"\\sqrt{{{''.join(parts).replace('√', '')}}}"
    if name == "mfenced":
        opening, closing = attributes.get("open", "(") or "", attributes.get("close", ")") or ""
        separator = (attributes.get("separators", ",") or "")[:1]
        return opening.translate(_ESCAPED) + separator.join(parts) + closing.translate(_ESCAPED)
    if name == "mtable":
        return "\\begin{matrix}" + " \\\\ ".join(parts) + "\\end{matrix}"
    if name == "mmultiscripts" and parts:
        return _multiscripts(parts, [part.tag for part in node.iter() if part.is_element_node])
    if name in ("mtr", "mlabeledtr"):
        return " & ".join(parts)
    # A space keeps the 3 of x^2 3 out of the exponent.
    return "".join(f"{part} " if part[-2:-1] in ("^", "_") else part for part in parts).strip() or node.text(deep=False)


def _tex_of_katex(node: LexborNode, depth: int) -> str:
    """Of KaTeX's drawing, where it has no MathML. It stacks parts from the bottom up."""
    if node.is_text_node or depth > _DEEPEST:
        return node.text().replace("\u200b", "").translate(_ESCAPED)
    names = (node.attributes.get("class") or "").split()
    stack = node.css_first(".vlist") if {"msupsub", "mfrac", "op-limits"}.intersection(names) else None
    if stack is None:
        tex = "".join(_tex_of_katex(child, depth + 1) for child in node.iter(include_text=True))
        return f"\\sqrt{{{tex}}}" if "sqrt" in names else tex
    layers = [(layer, tex) for layer in stack.iter() if (tex := _tex_of_katex(layer, depth + 1))]
    if "mfrac" in names and len(layers) == 2:
        return f"\\frac{{{layers[1][1]}}}{{{layers[0][1]}}}"
    base = scripts = ""
    for layer, tex in layers:
        height = _KATEX_HEIGHT.search(layer.attributes.get("style") or "")
        if "op-limits" in names and layer.css_first(".sizing") is None:
            base += tex
        else:
            scripts += f"{'_' if height and float(height[1]) < _KATEX_BASELINE else '^'}{{{tex}}}"
    return base + scripts


def _parts(node: LexborNode, name: str) -> list[LexborNode]:
    """Its operands in the order of MathML. MathJax wraps them, and draws what is above before what is below."""
    children = [child for child in node.iter() if child.is_element_node]
    if node.tag == "g":
        children = [child for child in children if child.tag == "g"]
        return [children[0], children[2], children[1]] if name == "msubsup" and len(children) == 3 else children
    if not (node.tag or "").startswith("mjx-"):
        return children
    if name == "msubsup" and len(children) == 2:
        scripts = [script for script in children[1].iter() if script.tag != "mjx-spacer"]
        return [children[0], *reversed(scripts)]
    if name == "mtable":
        return node.css("mjx-mtr")
    wrappers = {
        "mfrac": ("num", "den"),
        "mover": ("base", "over"),
        "munder": ("base", "under"),
        "munderover": ("base", "under", "over"),
        "mroot": ("box", "root"),
    }.get(name, ())
    found = [part for wrapper in wrappers if (part := _nearest(node, f"mjx-{wrapper}")) is not None]
    return found if wrappers and len(found) == len(wrappers) else children


def _nearest(node: LexborNode, tag: str) -> LexborNode | None:
    level = [node]
    while level := [child for each in level for child in each.iter()]:
        if found := [child for child in level if child.tag == tag]:
            return found[0]
    return None


def _drawn_text(node: LexborNode) -> str:
    """MathJax gives a glyph's code point in its class, or in `data-c`."""
    glyphs = (f"{each.attributes.get('data-c')} {each.attributes.get('class')}" for each in node.css("mjx-c, [data-c]"))
    codes = (re.search(r"(?:^|mjx-c)(1?[\dA-C][\dA-F]{1,3}|1D[\dA-F]{3})\b", glyph) for glyph in glyphs)
    return unicodedata.normalize("NFKC", "".join(chr(max(32, int(code[1], 16))) for code in codes if code))


def _multiscripts(parts: list[str], tags: list[str | None]) -> str:
    split = tags.index("mprescripts") if "mprescripts" in tags else len(parts)

    def scripts(pairs: list[str]) -> str:
        return "".join(f"{'_^'[place % 2]}{{{part}}}" for place, part in enumerate(pairs) if part)

    before = scripts(parts[split + 1 :])
    return ("{}" + before if before else "") + parts[0] + scripts(parts[1:split])
