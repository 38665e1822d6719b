/** Reads the layout of a page, in the shape of layout.json. The server and the extension both use it. */

import { newSpace, spaceInside, visibleBox } from "./clipping.js";
import { OVERLAY_ATTRIBUTE, domProperty, frameDocument, isElement, pageSize } from "./page-tree.js";

/**
 * @typedef {object} LayoutNode
 * @property {string} tag In upper case, or "#text".
 * @property {string} xpath
 * @property {number} parent The index of the nearest ancestor in the layout, or -1.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {string} [text]
 * @property {number} [characters]
 * @property {Record<string, string>} [attributes]
 * @property {number} [style] An index into the layout's styles.
 *
 * @typedef {object} PageLayout
 * @property {1} version
 * @property {string} url
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number[]} window Its width and height.
 * @property {Record<string, string>[]} styles
 * @property {LayoutNode[]} nodes
 *
 * @typedef {import("./clipping.js").Edges} Edges
 * @typedef {{node: Node, xpath: string, parent: number, space: import("./clipping.js").Space, visible: boolean}} Visit
 */

const STYLE_CUES = [
  "display",
  "position",
  "float",
  "overflow",
  "background-color",
  "color",
  "font-size",
  "font-weight",
  "font-style",
  "font-family",
  "text-align",
  "border-top-width",
  "border-right-width",
  "border-bottom-width",
  "border-left-width",
];
// Their values can be long, and only their presence matters.
const PRESENCE_CUES = { "background-image": "url()", "box-shadow": "shadow" };
const PLAIN_ATTRIBUTES = ["id", "class", "role", "name", "type", "alt"];
const CLOSED_TAGS = new Set(["TEXTAREA", "SELECT", "IFRAME", "FRAME", "NOSCRIPT"]);
const MAX_ATTRIBUTE_LENGTH = 2048;
// Paths grow with depth, so a page that is both deep and large would otherwise fill the memory.
const MAX_PATH_CHARACTERS = 60_000_000;

/**
 * Every rendered element and text node from the body down, with boxes in whole CSS pixels, cut to what shows.
 * Fixed and sticky elements are read where they are now, so scroll to the top for a layout to store.
 * @param {object} [options]
 * @param {number} [options.maxNodes]
 * @param {number} [options.maxHeight]
 * @returns {{layout: PageLayout, domNodes: Node[], truncated: boolean}} `domNodes[i]` is `layout.nodes[i]`.
 */
export function readLayout({ maxNodes = 200_000, maxHeight = 100_000 } = {}) {
  const { width, height: fullHeight } = pageSize();
  const height = Math.min(fullHeight, maxHeight);
  const window = [innerWidth || width, innerHeight || height];
  /** @type {PageLayout} */
  const layout = { version: 1, url: document.URL, title: document.title, width, height, window, styles: [], nodes: [] };
  /** @type {Node[]} */
  const domNodes = [];
  const styleIndex = styleTable(layout.styles);
  const childrenOf = childFinder();
  const wholePage = { left: 0, top: 0, right: width, bottom: height };
  const pageSpace = newSpace(scrollX, scrollY, wholePage);
  /** @type {Visit[]} */
  const stack = [{ node: document.documentElement, xpath: "/HTML", parent: -1, space: pageSpace, visible: true }];
  const range = document.createRange();
  let pathCharacters = 0;

  /** @type {(visit: Visit, tag: string, box: Edges) => LayoutNode} */
  const add = ({ node, xpath, parent }, tag, { left, top, right, bottom }) => {
    const item = { tag, xpath, parent, x: left, y: top, width: right - left, height: bottom - top };
    layout.nodes.push(item);
    domNodes.push(node);
    pathCharacters += xpath.length;
    return item;
  };

  while (stack.length && domNodes.length < maxNodes && pathCharacters < MAX_PATH_CHARACTERS) {
    const visit = /** @type {Visit} */ (stack.pop());
    const { node } = visit;
    if (!isElement(node)) {
      const text = visit.visible ? node.nodeValue?.trim() : "";
      if (!text) continue;
      range.selectNodeContents(node);
      const box = visibleBox(range.getBoundingClientRect(), visit.space);
      if (box) add(visit, "#text", box).text = text.replace(/\s+/g, " ");
      continue;
    }
    const style = getComputedStyle(node);
    if (style.display === "none" || style.opacity === "0") continue;
    const tag = domProperty(node, "nodeName").toUpperCase();
    const visible = style.visibility === "visible";
    const rect = node.getBoundingClientRect();
    const box = visible && tag !== "HTML" ? visibleBox(rect, visit.space, style.position) : null;
    const parent = box ? domNodes.length : visit.parent;
    if (box) Object.assign(add(visit, tag, box), attributesOf(node), { style: styleIndex(style) });

    const framed = box && frameDocument(node)?.documentElement;
    if (framed) {
      const x = visit.space.x + rect.left + node.clientLeft + parseFloat(style.paddingLeft);
      const y = visit.space.y + rect.top + node.clientTop + parseFloat(style.paddingTop);
      stack.push({ node: framed, xpath: `${visit.xpath}/HTML`, parent, space: newSpace(x, y, box), visible });
    } else if (!CLOSED_TAGS.has(tag) && style.contentVisibility !== "hidden") {
      const space = spaceInside(node, rect, style, visit.space);
      for (const [child, xpath] of childrenOf(node, visit.xpath).reverse()) {
        stack.push({ node: child, xpath, parent, space, visible });
      }
    }
  }
  return { layout, domNodes, truncated: stack.length > 0 };
}

/**
 * Gives a function that lists the children drawn in an element, each with its path.
 * A node shown in a slot keeps the path that it has under its host.
 */
function childFinder() {
  /** @type {Map<Node, string>} */
  const slotted = new Map();

  /** @type {(parent: Node, xpath: string) => [Node, string][]} */
  const withPaths = (parent, xpath) => {
    /** @type {[Node, string][]} */
    const children = [];
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (let child = domProperty(parent, "firstChild"); child; child = domProperty(child, "nextSibling")) {
      const name = domProperty(child, "nodeName");
      if (isElement(child) ? child.hasAttribute(OVERLAY_ATTRIBUTE) : name !== "#text") continue;
      const step = name === "#text" ? "text()" : name.toUpperCase();
      const position = (counts.get(step) ?? 0) + 1;
      counts.set(step, position);
      children.push([child, `${xpath}/${step}[${position}]`]);
    }
    return children;
  };

  /** @type {(element: Element, xpath: string) => [Node, string][]} */
  const childrenOf = (element, xpath) => {
    const children = withPaths(element, xpath);
    if (element.shadowRoot) {
      for (const [child, path] of children) slotted.set(child, path);
      return withPaths(element.shadowRoot, `${xpath}/#shadow-root`);
    }
    if (element.localName === "details" && !element.hasAttribute("open")) {
      return children.filter(([, path]) => path.endsWith("/SUMMARY[1]"));
    }
    const assigned = element.localName === "slot" ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : null;
    if (!assigned?.length) return children;
    return assigned.filter((node) => slotted.has(node)).map((node) => [node, slotted.get(node) ?? ""]);
  };
  return childrenOf;
}

/** @param {Element} element */
function attributesOf(element) {
  /** @type {Record<string, string>} */
  const attributes = {};
  if (!element.hasAttributes()) return {};
  for (const name of PLAIN_ATTRIBUTES) {
    const value = element.getAttribute(name);
    if (value) attributes[name] = value.slice(0, MAX_ATTRIBUTE_LENGTH);
  }
  const shown = element.localName === "img" ? /** @type {HTMLImageElement} */ (element).currentSrc : "";
  const addresses = { href: element.getAttribute("href"), src: shown || element.getAttribute("src") };
  for (const [name, value] of Object.entries(addresses)) {
    if (value) attributes[name] = (URL.parse(value, element.baseURI)?.href ?? value).slice(0, MAX_ATTRIBUTE_LENGTH);
  }
  return Object.keys(attributes).length ? { attributes } : {};
}

/**
 * Gives a function that adds a style's cues to `styles` once, and returns their index.
 * @param {Record<string, string>[]} styles
 * @returns {(style: CSSStyleDeclaration) => number}
 */
function styleTable(styles) {
  const presence = Object.entries(PRESENCE_CUES);
  const names = [...STYLE_CUES, ...Object.keys(PRESENCE_CUES)];
  /** @type {Map<string, number>} */
  const indices = new Map();
  return (style) => {
    const values = STYLE_CUES.map((name) => style.getPropertyValue(name));
    for (const [name, mark] of presence) values.push(style.getPropertyValue(name) === "none" ? "none" : mark);
    const key = values.join("|");
    let index = indices.get(key);
    if (index === undefined) {
      index = styles.push(Object.fromEntries(names.map((name, at) => [name, values[at]]))) - 1;
      indices.set(key, index);
    }
    return index;
  };
}
