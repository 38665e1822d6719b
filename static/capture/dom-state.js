/** Remembers a part of the DOM as it is, and brings it back. */

import { domProperty, isElement } from "./page-tree.js";

/**
 * @typedef {object} DomState
 * @property {Element} node
 * @property {Map<string, string>} attributes
 * @property {(DomState | string)[]} children
 * @property {(DomState | string)[]} [shadow]
 * @property {HTMLImageElement} [picture] Keeps an image in the browser's memory, since a frozen page loads nothing.
 */

/**
 * @param {Element} node
 * @param {(root: ShadowRoot) => void} onShadowRoot
 * @returns {DomState}
 */
export function stateOf(node, onShadowRoot) {
  /** @type {(parent: Node) => (DomState | string)[]} */
  const statesIn = (parent) =>
    [...domProperty(parent, "childNodes")].flatMap((child) => {
      if (isElement(child)) return child.localName === "script" ? [] : [stateOf(child, onShadowRoot)];
      return /** @type {(DomState | string)[]} */ (child.nodeType === Node.TEXT_NODE ? [child.nodeValue] : []);
    });
  /** @type {DomState} */
  const state = { node, attributes: attributesNow(node), children: statesIn(node) };
  if (node.shadowRoot) {
    onShadowRoot(node.shadowRoot);
    state.shadow = statesIn(node.shadowRoot);
  }
  if (node.localName === "img") {
    const { currentSrc, src, crossOrigin, referrerPolicy } = /** @type {HTMLImageElement} */ (node);
    state.picture = Object.assign(new Image(), { crossOrigin, referrerPolicy, src: currentSrc || src });
  }
  return state;
}

/** @param {Element} element */
export function attributesNow(element) {
  return new Map(element.getAttributeNames().map((name) => [name, element.getAttribute(name) ?? ""]));
}

/**
 * @param {Element} element
 * @param {Map<string, string>} attributes
 */
export function setAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) if (!attributes.has(name)) element.removeAttribute(name);
  for (const [name, value] of attributes) {
    if (element.getAttribute(name) === value || !/^(?!on|srcdoc)[a-z_][\w.:-]*$/i.test(name)) continue;
    // A page's CSP may keep a style attribute from taking effect.
    if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else if (name === "xlink:href") element.setAttributeNS("http://www.w3.org/1999/xlink", name, value);
    else element.setAttribute(name, value);
  }
}

/**
 * An element that is as `state` says. The remembered nodes are used where they are free, because a copy has no
 * canvas's pixels and no frame's document.
 * @param {DomState} state
 * @param {(node: Element) => boolean} claim Whether the node may be used. A list may have given it to another row.
 * @returns {Element}
 */
export function revive(state, claim) {
  const { node } = state;
  const element = claim(node) ? node : node.ownerDocument.createElementNS(node.namespaceURI, node.localName);
  setAttributes(element, state.attributes);
  setChildren(element, state.children, claim);
  if (state.shadow && node.shadowRoot) {
    const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [...node.shadowRoot.adoptedStyleSheets];
    setChildren(root, state.shadow, claim);
  }
  return element;
}

/**
 * @param {Element | ShadowRoot} parent
 * @param {(DomState | string)[]} states
 * @param {(node: Element) => boolean} claim
 */
function setChildren(parent, states, claim) {
  const wanted = states.map((state) => (typeof state === "string" ? state : revive(state, claim)));
  // What stays is not moved: a frame would lose its document.
  const staying = new Set(/** @type {(Node | string)[]} */ (wanted));
  for (const child of [...domProperty(parent, "childNodes")]) if (!staying.has(child)) parent.removeChild(child);
  let next = domProperty(parent, "firstChild");
  for (const child of wanted) {
    if (child === next) next = domProperty(child, "nextSibling");
    else parent.insertBefore(typeof child === "string" ? new Text(child) : child, next);
  }
}
