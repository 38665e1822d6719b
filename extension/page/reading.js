/** @import { Point } from "../../static/editor/types.js" */
/** @import { LayoutNode } from "../../static/editor/screenshot/stored-layout.js" */
import { readLayout } from "../../static/capture/layout-reader.js";
import { follows, pageSize } from "../../static/capture/page-tree.js";
import { sameRect } from "../../static/editor/model/geometry.js";
import { StoredLayout } from "../../static/editor/screenshot/stored-layout.js";

// What a canvas can hold.
const MOST_HEIGHT = 32_000;
const MOST_PIXELS = 120_000_000;

/** The page at one moment, read while it is at its top, with the way between its layout and its DOM. */
export class Reading {
  /** @type {Map<Node, LayoutNode>} */
  #boxes = new Map();
  /** @type {Map<LayoutNode, Node>} */
  #nodes = new Map();
  /** @type {Map<string, LayoutNode> | undefined} */
  #paths;
  /** The fixed and sticky elements, each with its place on the page. @type {Map<Element, Point>} */
  followers = new Map();

  /** @param {number} [scrolled] How far down the person had the page. */
  constructor(scrolled = scrollY) {
    /** The part of the page that was in the window. */
    this.sight = { top: scrolled, bottom: scrolled + innerHeight };
    const maxHeight = Math.min(MOST_HEIGHT, Math.floor(MOST_PIXELS / pageSize().width));
    const { layout, domNodes, truncated } = readLayout({ maxHeight });
    this.layout = layout;
    this.domNodes = domNodes;
    this.truncated = truncated;
    this.tree = new StoredLayout(layout.nodes);
    this.tree.nodes.forEach((box, index) => {
      this.#boxes.set(domNodes[index], box);
      this.#nodes.set(box, domNodes[index]);
      if (follows(layout.styles[layout.nodes[index].style ?? -1]?.position)) {
        const follower = /** @type {Element} */ (domNodes[index]);
        this.followers.set(follower, follower.getBoundingClientRect());
      }
    });
  }

  /** @param {Node} node */
  boxOf(node) {
    return this.#boxes.get(node);
  }

  /** @param {LayoutNode} box */
  nodeOf(box) {
    return /** @type {Node} */ (this.#nodes.get(box));
  }

  /** @param {string} xpath */
  boxAt(xpath) {
    this.#paths ??= new Map(this.tree.nodes.map((box) => [box.xpath, box]));
    return this.#paths.get(xpath);
  }

  /** @param {Reading} other */
  hasSameBoxes(other) {
    const [ours, theirs] = [this.layout, other.layout];
    return (
      ours.width === theirs.width &&
      ours.height === theirs.height &&
      ours.nodes.length === theirs.nodes.length &&
      ours.nodes.every((box, index) => sameRect(box, theirs.nodes[index]))
    );
  }
}
