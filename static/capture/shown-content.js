/** The texts and pictures that an element shows, so that two moments of it can be compared. */

import { domProperty, isElement } from "./page-tree.js";

/**
 * @typedef {object} Shown
 * @property {Map<string, number>} weights For each text or picture, its characters times its opacity.
 * @property {Element[]} faded The parts that are transparent or hidden, though they take room.
 * @property {Element[]} shifted The parts that are moved, turned or scaled.
 * @property {boolean} hasHollow Whether a large part is empty, like a slot that waits to be filled.
 */

const PICTURE_WEIGHT = 20;
const AT_REST = /^(none|0px|matrix\(1, 0, 0, 1, 0, 0\)|matrix3d\((1, 0, 0, 0, 0, ){2}1, [^,]+, 0, 0, 0, 1\))$/;
const HOLLOW_SIDE = 100;
const DRAWN_TAGS = new Set([
  "img",
  "svg",
  "canvas",
  "video",
  "iframe",
  "object",
  "embed",
  "input",
  "textarea",
  "select",
]);

/**
 * @param {Element} root
 * @param {number} opacity That of its ancestors.
 * @returns {Shown}
 */
export function shownIn(root, opacity) {
  /** @type {Shown} */
  const shown = { weights: new Map(), faded: [], shifted: [], hasHollow: false };
  /** @type {(key: string, weight: number) => void} */
  const add = (key, weight) => void (weight && shown.weights.set(key, (shown.weights.get(key) ?? 0) + weight));
  /** @type {[Element, number][]} */
  const pending = [[root, opacity]];
  for (const [element, inherited] of pending) {
    const style = getComputedStyle(element);
    if (style.display === "none") continue;
    const opaque = opacityOf(style);
    // What slides or flips into view is not all there until it has arrived.
    const isShifted = !AT_REST.test(style.transform) || !AT_REST.test(style.translate);
    const own = isShifted ? opaque / 2 : opaque;
    if (isShifted) shown.shifted.push(element);
    const isVisible = style.visibility === "visible";
    if (opaque < 1 || !isVisible) shown.faded.push(element);
    if (!(own * inherited) || style.contentVisibility === "hidden") continue;
    const { left, right, width, height } = element.getBoundingClientRect();
    const isOnPage = style.display === "contents" || (width > 0 && right > 0 && left < innerWidth);
    const strength = isVisible && isOnPage ? own * inherited : 0;
    const picture = pictureOf(element, style);
    if (picture) add(picture, PICTURE_WEIGHT * strength);
    if (DRAWN_TAGS.has(element.localName)) continue;
    const children = [...(element.shadowRoot?.childNodes ?? []), ...domProperty(element, "childNodes")];
    if (!picture && !children.length && Math.min(width, height) >= HOLLOW_SIDE) shown.hasHollow = true;
    for (const child of children) {
      const text = child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim();
      if (text) add(text, text.length * strength);
      else if (isElement(child)) pending.push([child, own * inherited]);
    }
  }
  return shown;
}

/**
 * An element's own opacity. Blurred counts as half there.
 * @param {CSSStyleDeclaration} style
 */
export function opacityOf(style) {
  return Number(style.opacity || 1) * (/blur\((?!0px)/.test(style.filter) ? 0.5 : 1);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function pictureOf(element, style) {
  if (element.localName === "img") {
    const { complete, naturalWidth, currentSrc, src } = /** @type {HTMLImageElement} */ (element);
    return complete && naturalWidth <= 1 ? "" : currentSrc || src;
  }
  if (DRAWN_TAGS.has(element.localName)) return `<${element.localName}>`;
  return style.backgroundImage.includes("url(") ? style.backgroundImage : "";
}

/**
 * Whether `a` shows what `b` lacks. Where each has something of its own, as a placeholder has, `a` must have far more.
 * @param {Shown} a
 * @param {Shown} b
 */
export function showsMore(a, b) {
  const [gained, lost] = [surplus(a, b), surplus(b, a)];
  return lost < 0.5 ? gained >= 0.5 : gained >= 2 * lost + PICTURE_WEIGHT;
}

/**
 * Whether both have the same texts and pictures, however faint.
 * @param {Shown} a
 * @param {Shown} b
 */
export function showsTheSame({ weights: a }, { weights: b }) {
  return a.size > 0 && a.size === b.size && [...a.keys()].every((key) => b.has(key));
}

/** @type {(a: Shown, b: Shown) => number} */
function surplus(a, b) {
  let sum = 0;
  for (const [key, weight] of a.weights) sum += Math.max(0, 0.95 * weight - (b.weights.get(key) ?? 0));
  return sum;
}
