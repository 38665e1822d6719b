/** Whether a large layer lies over a page's text, as a backdrop or a preloader does, or behind it as a background. */

import { allElements, hasOwnText } from "./page-tree.js";

const TEXTLESS_TAGS = /^(script|style|noscript|title|option|textarea|iframe)$/;
const MOST_SAMPLES = 60;

export function* textHolders() {
  for (const element of allElements()) {
    if (!TEXTLESS_TAGS.test(element.localName) && hasOwnText(element)) yield element;
  }
}

/**
 * How many of the texts in the window are drawn over the layers, and how many beneath. Their own do not count.
 * @param {Element[]} layers
 */
export function countTextsAround(layers) {
  const root = /** @type {Document | ShadowRoot} */ (layers[0].getRootNode());
  let [over, beneath] = [0, 0];
  for (const element of textHolders()) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    if (!width || y < 0 || y >= innerHeight || layers.some((layer) => layer.contains(element))) continue;
    const stack = root.elementsFromPoint(x, y);
    const [own, layer] = [stack.indexOf(element), stack.findIndex((hit) => layers.includes(hit))];
    if (own < 0) continue;
    if (layer >= 0 && layer < own) beneath++;
    else over++;
    if (over + beneath >= MOST_SAMPLES) break;
  }
  return { over, beneath };
}
