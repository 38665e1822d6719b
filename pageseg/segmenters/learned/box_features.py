"""What boxes, tags and counts say about each candidate. Every layout has these."""

from collections import Counter

import numpy as np

from pageseg.boxes import areas
from pageseg.layout import TEXT
from pageseg.learners.arrays import Floats, Indices
from pageseg.segmenters.learned.candidates import Candidates

Features = dict[str, Floats]

_TAG_GROUPS = {
    "text": (TEXT,),
    "link": ("A",),
    "image": ("IMG", "SVG", "CANVAS", "PICTURE"),
    "heading": ("H1", "H2", "H3", "H4", "H5", "H6"),
    "input": ("INPUT", "SELECT", "TEXTAREA", "BUTTON"),
    "form": ("FORM", "FIELDSET"),
    "list": ("UL", "OL", "DL", "NAV", "MENU"),
    "item": ("LI", "DT", "DD"),
    "paragraph": ("P", "BLOCKQUOTE", "PRE"),
    "embed": ("IFRAME", "EMBED", "OBJECT", "VIDEO", "FRAME"),
    "table": ("TABLE", "TBODY"),
    "row": ("TR",),
    "cell": ("TD", "TH"),
    "division": ("DIV", "CENTER", "SECTION", "ARTICLE", "ASIDE", "HEADER", "FOOTER", "MAIN", "FIGURE"),
}
_GROUP_OF_TAG = {tag: number for number, tags in enumerate(_TAG_GROUPS.values()) for tag in tags}
_LONG_TEXT = 80
_COMPARED = ("nodes", "characters", "link", "heading", "image", "area", "width", "height")
_OF_RELATIVES = ("nodes", "area_share", "width", "height", "parts", "largest_part", "columns", "repetition", "heading")


def box_features(candidates: Candidates) -> Features:
    groups = np.array([_GROUP_OF_TAG.get(tag, len(_TAG_GROUPS)) for tag in candidates.tags])
    features = _counts(candidates, groups)
    features |= _geometry(candidates, features)
    features |= _headings(candidates, groups)
    return features | _Relatives(candidates, features, groups[candidates.nodes]).features()


def _ratio(part: Floats, whole: Floats | float) -> Floats:
    return part / np.maximum(whole, 1)


def _counts(candidates: Candidates, groups: Indices) -> Features:
    tree, nodes, characters = candidates.node_tree, candidates.nodes, candidates.node_characters
    flags = dict(zip(_TAG_GROUPS, (groups == np.arange(len(_TAG_GROUPS))[:, None]).astype(float), strict=True))
    inside = {name: tree.sum_above(flags[name]) for name in ("link", "item", "list", "cell", "heading", "form")}
    values = flags | {
        "nodes": np.ones(len(groups)),
        "characters": characters,
        "link_characters": characters * (inside["link"] > 0),
        "long_text": (characters >= _LONG_TEXT).astype(float),
        "image_area": areas(candidates.node_edges) * (flags["image"] + flags["embed"]),
        "text_area": areas(candidates.node_edges) * flags["text"],
    }
    features = {name: tree.sum_below(column, nodes) for name, column in values.items()}
    for name in list(_TAG_GROUPS)[1:]:
        features[f"is_{name}"] = np.minimum(np.bincount(candidates.owners, flags[name] * candidates.is_own), 1)
    features |= {f"in_{name}": counts[nodes] for name, counts in inside.items()}
    for name in ("nodes", "characters", "link", "heading"):
        total = features[name][0]
        features[f"{name}_share"] = _ratio(features[name], total)
    for name in ("nodes", "characters"):
        before = (np.cumsum(values[name]) - values[name])[nodes]
        features[f"{name}_before"] = _ratio(before, features[name][0])
        features[f"{name}_after"] = 1 - features[f"{name}_before"] - features[f"{name}_share"]
    features["link_density"] = _ratio(features.pop("link_characters"), features["characters"])
    features["text_length"] = _ratio(features["characters"], features["text"])
    features["nodes_per_link"] = _ratio(features["nodes"], features["link"])
    features["page_nodes"] = np.full(len(nodes), len(groups), dtype=float)
    return features


def _geometry(candidates: Candidates, counts: Features) -> Features:
    layout = candidates.layout
    left, top, right, bottom = candidates.edges.T
    width, height, area = right - left, bottom - top, areas(candidates.edges)
    # The page's margins differ from site to site, so places are measured against the span of its text.
    texts = candidates.node_edges[candidates.node_characters > 0]
    texts = texts if len(texts) else candidates.edges[:1]
    text_left, text_right = np.percentile(texts[:, 0], 2), np.percentile(texts[:, 2], 98)
    text_top, text_bottom = texts[:, 1].min(), texts[:, 3].max()
    span = text_right - text_left
    return {
        "width": width,
        "height": height,
        "area": area,
        "top": top,
        "bottom": bottom,
        "aspect": _ratio(width, height),
        "area_share": area / area[0],
        "width_share": width / layout.width,
        "height_share": height / layout.height,
        "text_width_share": _ratio(width, span),
        "text_height_share": _ratio(height, text_bottom - text_top),
        "left_place": _ratio(left - text_left, span),
        "right_place": _ratio(text_right - right, span),
        "off_centre": _ratio(np.abs(left + right - text_left - text_right), span),
        "middle_place": _ratio((top + bottom) / 2, text_bottom),
        "text_above": top - text_top,
        "text_below": text_bottom - bottom,
        "top_to_end": text_bottom - top,
        "image_cover": _ratio(counts.pop("image_area"), area),
        "text_cover": _ratio(counts.pop("text_area"), area),
        "node_density": _ratio(counts["nodes"] * 1e4, area),
    }


def _headings(candidates: Candidates, groups: Indices) -> Features:
    """A block often opens with a heading, and holds no other of that rank."""
    tree, nodes = candidates.node_tree, candidates.nodes
    ranks = np.zeros(len(groups))
    headings = np.flatnonzero(groups == _GROUP_OF_TAG["H1"])
    ranks[headings] = [int(candidates.tags[index][1]) for index in headings]
    by_rank = tree.sum_below((ranks[:, None] == np.arange(1, 7)).astype(float), nodes)
    top_rank = np.where(by_rank.any(axis=1), (by_rank > 0).argmax(axis=1), 6)
    texts = np.flatnonzero(groups == _GROUP_OF_TAG[TEXT])
    text_ranks = np.append(tree.sum_above(ranks)[texts], 0)
    first, after = np.searchsorted(texts, nodes), np.searchsorted(texts, tree.ends[nodes])
    return {
        "top_heading_rank": top_rank.astype(float),
        "top_headings": by_rank[np.arange(len(nodes)), np.minimum(top_rank, 5)],
        "opens_with_heading": (text_ranks[first] > 0) * (first < after) * 1.0,
        "follows_heading": (text_ranks[first - 1] > 0) * 1.0,
        "precedes_heading": (text_ranks[after] > 0) * 1.0,
        "first_text_length": np.append(candidates.node_characters[texts], 0)[first] * (first < after),
    }


class _Relatives:
    """Compares candidates with their parts, their siblings and the whole that they are parts of.

    A wrapper is a candidate with a child that holds nearly all of its nodes. A chain of wrappers around a core counts
    as one place in the tree.
    """

    def __init__(self, candidates: Candidates, own: Features, groups: Indices) -> None:
        self.own, self.groups, self.edges, self.tree = own, groups, candidates.edges, candidates.tree
        count = len(candidates)
        self.parents = np.maximum(candidates.tree.parents, 0)
        leaves = own["text"] + own["image"] + own["input"] + own["embed"]
        self.weight = leaves + 0.01 * own["nodes"]
        is_wrapped = self.weight > 0.9 * self.weight[self.parents]
        outermost, core = list(range(count)), list(range(count))
        wrapped = [(index, self.parents[index]) for index in np.flatnonzero(is_wrapped).tolist() if index]
        for index, parent in wrapped:
            outermost[index] = outermost[parent]
        for index, parent in reversed(wrapped):
            core[parent] = core[index]
        self.outermost, self.core = np.array(outermost), np.array(core)
        self.whole = self.parents[self.outermost]
        self.is_wrapped = is_wrapped

    def features(self) -> Features:
        features = self._family()
        known = self.own | features
        for name in _COMPARED:
            features[f"{name}_of_whole"] = _ratio(known[name], known[name][self.whole])
        for name in ("area", "width", "height"):
            features[f"{name}_of_outermost"] = _ratio(known[name], known[name][self.outermost])
            features[f"{name}_of_core"] = _ratio(known[name], known[name][self.core])
        features["area_of_parent"] = _ratio(known["area"], known["area"][self.parents])
        features["weight_of_parent"] = self.weight / self.weight[self.parents]
        for name in (*_OF_RELATIVES, "nodes_share", "top_headings", "opens_with_heading", "link_density"):
            features[f"whole_{name}"] = known[name][self.whole]
        for name in ("is_list", "is_form", "is_image", "is_paragraph", "is_table", "is_link"):
            features[f"core_{name}"] = known[name][self.core]
        features["whole_twins"] = features["twins"][self.whole]
        features["whole_of_its_whole"] = features["nodes_of_whole"][self.whole]
        depth = self.tree.sum_above(np.ones(len(self.core)))
        features["wrappers_outside"] = depth - depth[self.outermost]
        features["wrappers_inside"] = depth[self.core] - depth
        features["branchings_above"] = self.tree.sum_above((~self.is_wrapped).astype(float)) - self.is_wrapped
        return features

    def _family(self) -> Features:
        count = len(self.parents)
        own, parents = self.own, self.parents
        is_child = np.arange(count) > 0
        width, height = own["width"], own["height"]

        def over_children(values: Floats) -> Floats:
            return np.bincount(parents, values * is_child, count).astype(float)

        def greatest_of_children(values: Floats) -> Floats:
            greatest = np.zeros(count)
            np.maximum.at(greatest, parents[1:], values[1:])
            return greatest

        share = self.weight / self.weight[parents]
        twins = alike_siblings(parents, self.groups, width, np.log2(own["nodes"]).round())
        peers = alike_siblings(parents, self.groups, width)
        in_row = alike_siblings(parents, self.edges[:, 1] // 8)
        is_large = (height >= 100) & (width >= 120)
        of_core = {
            "parts": over_children(np.ones(count)),
            "large_parts": over_children(is_large.astype(float)),
            "headed_parts": over_children((own["heading"] > 0) * (1 - own["is_heading"])),
            "division_parts": over_children(own["is_division"] * share),
            "list_parts": over_children(own["is_list"][self.core] * share),
            "largest_part": greatest_of_children(share),
            "largest_part_area": greatest_of_children(_ratio(own["area"], own["area"][parents])),
            "part_height": over_children(share * height),
            "part_width": over_children(share * _ratio(width, width[parents])),
            "part_evenness": over_children(share**2),
            "columns": greatest_of_children(in_row * is_large),
            "repetition": over_children(share * (twins > 1)),
        }
        features = {name: values[self.core] for name, values in of_core.items()}
        features |= {"twins": twins[self.outermost], "peers": peers[self.outermost], "in_row": in_row[self.outermost]}
        features["of_largest_sibling"] = (share / np.maximum(greatest_of_children(share)[parents], 1e-9))[
            self.outermost
        ]
        features["top_in_whole"] = self.edges[:, 1] - self.edges[self.whole, 1]
        features["bottom_in_whole"] = self.edges[self.whole, 3] - self.edges[:, 3]
        margins = (self.edges - self.edges[parents]) * [1, 1, -1, -1]
        features["sticks_out"] = np.maximum(-margins.min(axis=1), 0)
        features["parts_stick_out"] = greatest_of_children(features["sticks_out"])
        return features


def alike_siblings(parents: Indices, *traits: Floats | Indices) -> Floats:
    """How many children of each one's parent share its traits, itself included."""
    keys = list(zip(parents.tolist(), *(trait.tolist() for trait in traits), strict=True))
    counts = Counter(keys)
    return np.array([counts[key] for key in keys], dtype=float)
