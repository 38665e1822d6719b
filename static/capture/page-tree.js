/** The tree of a page as it is drawn: through open shadow roots, slots and same-origin frames. */

export const XHTML = "http://www.w3.org/1999/xhtml";
/** An element with this attribute belongs to an overlay. Captures leave it out, with all that it holds. */
export const OVERLAY_ATTRIBUTE = "data-mob-overlay";
/** Marks what lies below the height at which a capture is cut. */
export const CUT_ATTRIBUTE = "data-mob-cut";
export const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";

/** Whether an element of this `position` follows the window as that scrolls. */
export const follows = (/** @type {string} */ position) => position === "fixed" || position === "sticky";

/** @param {Element} element */
export const isFollower = (element) => follows(getComputedStyle(element).position);

/** @param {Element} element */
export const isSeen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

export const rootScroller = () => document.scrollingElement ?? document.documentElement;

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export function isElement(node) {
  return domProperty(node, "nodeType") === Node.ELEMENT_NODE;
}

/**
 * A property of `Node`. A form's field named `childNodes` or `nodeName` would hide the form's own.
 * @template {keyof Node} K
 * @param {Node} node
 * @param {K} name
 * @returns {Node[K]}
 */
export function domProperty(node, name) {
  return Reflect.get(Node.prototype, name, node);
}

/**
 * @param {Element} element
 * @param {string} selector
 */
export function is(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/** @param {Element} element */
export function hasOwnText(element) {
  const isText = (/** @type {Node} */ node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim();
  return [...domProperty(element, "childNodes")].some(isText);
}

/** @param {string} text */
export function isSelector(text) {
  try {
    is(document.documentElement, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The document in a frame, where this page may read it.
 * @param {Element} element
 * @returns {Document | null}
 */
export function frameDocument(element) {
  if (element.localName !== "iframe" && element.localName !== "frame") return null;
  return /** @type {HTMLIFrameElement} */ (element).contentDocument ?? null;
}

/**
 * Every element of the document, of its open shadow roots and of its same-origin frames, down to where it is cut.
 * @returns {HTMLElement[]}
 */
export function allElements() {
  /** @type {HTMLElement[]} */
  const elements = [];
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll(`:not([${CUT_ATTRIBUTE}], [${CUT_ATTRIBUTE}] *)`)) {
      if (element.hasAttribute(OVERLAY_ATTRIBUTE)) continue;
      elements.push(/** @type {HTMLElement} */ (element));
      const inner = element.shadowRoot ?? frameDocument(element);
      if (inner) roots.push(inner);
    }
  }
  return elements;
}

/**
 * Gives a function that puts an element's inline style back, to the letter.
 * @param {HTMLElement} element
 * @returns {() => void}
 */
export function rememberStyle(element) {
  const [attribute, rules] = [element.getAttribute("style"), element.style.cssText];
  return () => {
    // Chromium writes a changed style into the attribute only when that is read or set, even after a removal.
    element.setAttribute("style", attribute ?? "");
    if (attribute === null) element.removeAttribute("style");
    // A page's CSP may keep the attribute from taking effect.
    if (element.style.cssText !== rules) element.style.cssText = rules;
  };
}

/** How much of the document lies left of the window. A right-to-left page overflows on that side. */
export function hiddenOnTheLeft() {
  const scroller = rootScroller();
  const start = scroller.scrollLeft;
  scroller.scrollTo({ left: -scroller.scrollWidth, behavior: "instant" });
  const hidden = Math.abs(scroller.scrollLeft);
  scroller.scrollTo({ left: start, behavior: "instant" });
  return hidden;
}

/**
 * The size of the whole document in CSS pixels.
 * @returns {{width: number, height: number}}
 */
export function pageSize() {
  const scroller = rootScroller();
  return {
    width: Math.max(1, scroller.clientWidth),
    height: Math.max(1, scroller.scrollHeight, scroller.clientHeight),
  };
}

/**
 * The element and those in which it is drawn, through slots and shadow roots.
 * @param {Element} element
 */
export function withAncestors(element) {
  const chain = [/** @type {HTMLElement} */ (element)];
  for (const link of chain) {
    // In Firefox, a form named `host` is the document's `host`, and would lead round in a circle.
    if (link.parentNode?.nodeType === Node.DOCUMENT_NODE) break;
    const parent = link.assignedSlot ?? link.parentElement ?? /** @type {ShadowRoot | null} */ (link.parentNode)?.host;
    if (parent) chain.push(/** @type {HTMLElement} */ (parent));
  }
  return chain;
}
