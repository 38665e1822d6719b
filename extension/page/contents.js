/** What a page shows, as marks that can be stored and compared: one for each text and each picture. */

/** @import { LayoutNode } from "../../static/editor/screenshot/stored-layout.js" */
/** @import { Reading } from "./reading.js" */

/**
 * @typedef {object} Mark
 * @property {number} key A hash of the text, or of the picture's address.
 * @property {number} weight In characters.
 * @property {LayoutNode} box
 */

const PICTURE_WEIGHT = 20;
/** @type {WeakMap<Reading, Mark[]>} */
const marksByReading = new WeakMap();

/** @type {(reading: Reading) => Mark[]} */
export function marksOf(reading) {
  const marks =
    marksByReading.get(reading) ??
    reading.tree.nodes.flatMap((box) => {
      const picture = box.tag === "IMG" ? box.attributes?.src : undefined;
      // An address of data mostly stands in for a picture that has yet to load.
      const shown = box.text ?? (picture?.startsWith("data:") ? undefined : picture);
      return shown ? { key: hashOf(shown), weight: box.text?.length ?? PICTURE_WEIGHT, box } : [];
    });
  marksByReading.set(reading, marks);
  return marks;
}

/** @type {(marks: {weight: number}[]) => number} */
export const weightOf = (marks) => marks.reduce((sum, { weight }) => sum + weight, 0);

/**
 * At most so many items, taken evenly.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 */
export function thinned(items, most) {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, index) => index % stride === 0);
}

/**
 * FNV-1a. `crypto.subtle` is missing on pages served over plain HTTP.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
