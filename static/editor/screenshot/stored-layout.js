/** @import { Content, Point, Rect, Traits } from "../types.js" */
import { holds, holdsMostOf, holdsPoint, overlapDepth } from "../model/geometry.js";
import { groupBy } from "../model/groups.js";

/**
 * A node of layout.json.
 * @typedef {Rect & {tag: string, xpath: string, parent: number, text?: string,
 *   attributes?: Record<string, string>}} LayoutNode
 */

const TEXT = "#text";
const LONGEST_NAME = 28;
const PLAIN_TAGS = new Set(["DIV", "SPAN"]);

/** The elements of a stored layout. A plain scan is quick enough at the greatest size, so there is no index. */
export class StoredLayout {
  /** @type {Map<LayoutNode | null, LayoutNode[]>} */
  #children = new Map();
  /** @type {LayoutNode[]} */
  #elements;
  /** Each element's own text. @type {Map<LayoutNode | null, string> | undefined} */
  #texts;

  /** @param {LayoutNode[]} nodes */
  constructor(nodes) {
    // One shape for every node keeps the scans fast.
    this.nodes = nodes.map(({ x, y, width, height, tag, xpath, parent, text, attributes }) => {
      return { x, y, width, height, tag, xpath, parent, text, attributes };
    });
    this.#elements = this.nodes.filter((node) => node.tag !== TEXT);
    for (const node of this.#elements) {
      const parent = this.parentOf(node);
      if (!this.#children.get(parent)?.push(node)) this.#children.set(parent, [node]);
    }
  }

  /** @param {Point} point */
  elementsAt(point) {
    const found = this.#elements.filter((node) => holdsPoint(node, point));
    return found.sort((a, b) => Number(PLAIN_TAGS.has(a.tag)) - Number(PLAIN_TAGS.has(b.tag)));
  }

  /** @type {(node: LayoutNode) => LayoutNode | null} */
  parentOf(node) {
    return this.nodes[node.parent] ?? null;
  }

  /** @param {LayoutNode | null} node */
  childrenOf(node) {
    return this.#children.get(node) ?? [];
  }

  /** @type {(node: LayoutNode) => Rect} */
  rectOf(node) {
    return node;
  }

  /** @param {LayoutNode} node */
  nameOf({ tag, attributes }) {
    const firstClass = attributes?.class?.trim().split(/\s+/)[0];
    const name = tag.toLowerCase() + (attributes?.id ? `#${attributes.id}` : firstClass ? `.${firstClass}` : "");
    return name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  }

  /** @type {(node: LayoutNode) => Traits} */
  traitsOf(node) {
    if (!this.#texts) {
      const texts = this.nodes.filter(({ tag }) => tag === TEXT);
      const owned = [...groupBy(texts, (text) => this.parentOf(text))];
      // Some data sets say that there is a text, but not which.
      this.#texts = new Map(owned.map(([owner, own]) => [owner, own.map(({ text }) => text || "…").join(" ")]));
    }
    const { tag, attributes } = node;
    return { tag, classes: attributes?.class ?? "", id: attributes?.id ?? "", text: this.#texts.get(node) ?? "" };
  }

  /** @type {(area: Rect) => Rect[]} */
  boxesIn(area) {
    return this.#elements.filter((node) => overlapDepth(node, area) > 0);
  }

  /** @type {(rect: Rect) => Content | null} */
  contentOf(rect) {
    if (!this.nodes.length) return null;
    // Glyphs stick out of a tight line, and so do the links around them.
    const isHeld = (/** @type {LayoutNode} */ node) => {
      if (node.tag !== TEXT && node.tag !== "A") return holds(rect, node);
      const parent = this.parentOf(node);
      return holdsMostOf(rect, node) || (!!parent && parent.tag !== "BODY" && holds(rect, parent));
    };
    const inside = this.nodes.filter(isHeld);
    const elements = inside.filter((node) => node.tag !== TEXT);
    return {
      elements: elements.length,
      links: elements.filter((node) => node.tag === "A").length,
      images: elements.filter((node) => node.tag === "IMG").length,
      text: inside.flatMap((node) => node.text || []).join(" "),
      path: elements.find((node) => holds(node, rect))?.xpath ?? "",
    };
  }
}
