"""What class names, ids, roles and styles say about each candidate. Imported boxes have none of these."""

from functools import lru_cache

import numpy as np

from pageseg.css_values import css_number, is_painted
from pageseg.dom.cues import LONGEST_NAME, VOCABULARY, meanings
from pageseg.layout import Layout, Node
from pageseg.segmenters.learned.box_features import Features, alike_siblings
from pageseg.segmenters.learned.candidates import Candidates

_TELLING_TAGS = frozenset({"HEADER", "FOOTER", "NAV", "MAIN", "ASIDE", "ARTICLE", "SECTION"})
_NESTED = (
    "header",
    "footer",
    "nav",
    "content",
    "sidebar",
    "ad",
    "logo",
    "search",
    "module",
    "post",
    "media",
    "comments",
)
# The properties that `_style_cues` takes, each with its value where a layout lacks it.
_STYLES = {
    "background-color": "",
    "background-image": "none",
    "float": "none",
    "position": "",
    "display": "",
    "overflow": "visible",
    "font-size": "",
    **{f"border-{side}-width": "" for side in ("top", "right", "bottom", "left")},
}
_STYLE_CUES = ("painted", "pictured", "borders", "floats", "positioned", "inline", "clips", "font_size")


def has_cues(layout: Layout) -> bool:
    return any(node.attributes for node in layout.nodes)


def cue_features(candidates: Candidates) -> Features:
    own = np.flatnonzero(candidates.is_own)[1:]
    nodes = [candidates.items[index] for index in own.tolist()]
    names = (*VOCABULARY, "id", "class", *_STYLE_CUES)
    cues = np.zeros((len(candidates), len(names)))
    rows = np.array([(*_naming(node), *_styling(node)) for node in nodes]).reshape(-1, len(names))
    np.maximum.at(cues, candidates.owners[own], rows)
    columns = dict(zip(names, cues.T, strict=True))
    columns["boxed"] = np.minimum(columns["painted"] + columns["pictured"] + columns["borders"], 1)
    tree, parents = candidates.tree, np.maximum(candidates.tree.parents, 0)
    features = {f"own_{name}": values for name, values in columns.items()}
    for name in _NESTED:
        features[f"{name}_below"] = tree.sum_below(columns[name]) - columns[name]
        features[f"{name}_above"] = tree.sum_above(columns[name])
    features["style_boxed_below"] = tree.sum_below(columns["boxed"]) - columns["boxed"]
    features["style_boxed_parent"] = columns["boxed"][parents]
    features["id_below"] = tree.sum_below(columns["id"]) - columns["id"]
    classes = [candidates.items[index].attributes.get("class", "") for index in candidates.nodes[1:]]
    first_classes = np.array(["", *(name[:LONGEST_NAME].strip().partition(" ")[0] for name in classes)])
    namesakes = alike_siblings(parents, first_classes) * (first_classes != "")
    features["namesakes"] = namesakes
    features["page_namesakes"] = alike_siblings(parents * 0, first_classes) * (first_classes != "")
    features["namesake_parts"] = np.bincount(parents, namesakes > 1, len(parents)).astype(float)
    return features


def _naming(node: Node) -> tuple[bool, ...]:
    attributes = node.attributes
    identifier, classes = attributes.get("id", ""), attributes.get("class", "")
    tag = node.tag.lower() if node.tag in _TELLING_TAGS else ""
    # The body's classes describe the whole page, as in "has-sidebar".
    name = "" if node.tag == "BODY" else f"{tag} {attributes.get('role', '')} {identifier} {classes}"
    return (*meanings(name[:LONGEST_NAME]), bool(identifier), bool(classes))


def _styling(node: Node) -> tuple[float, ...]:
    return _style_cues(*map(node.style.get, _STYLES, _STYLES.values()))


@lru_cache(maxsize=4096)
def _style_cues(
    colour: str, picture: str, side: str, position: str, display: str, overflow: str, font_size: str, *borders: str
) -> tuple[float, ...]:
    return (
        is_painted(colour),
        picture != "none",
        sum(css_number(width) > 0 for width in borders),
        side != "none",
        position in ("absolute", "fixed"),
        display == "inline",
        overflow != "visible",
        css_number(font_size),
    )
