/**
 * Fixed and sticky elements follow the window. A capture has them once, where they are with the page at its top, so
 * they are held there.
 */

/** @import { Point } from "../../static/editor/types.js" */
import { impose } from "./imposing.js";

/** @param {string} position */
export const follows = (position) => position === "fixed" || position === "sticky";

export class Followers {
  /** @type {Animation[]} */
  #holds = [];

  /**
   * @param {Element[]} elements In document order.
   * @param {(element: Element) => Point | undefined} placeOf Its place in the window. With none, it is hidden.
   * @param {number} [scale] The page's zoom.
   */
  hold(elements, placeOf, scale = 1) {
    this.release();
    const moves = outermost(elements).map((element) => {
      const [place, now] = [placeOf(element), element.getBoundingClientRect()];
      const unit = scale * element.currentCSSZoom;
      return { element, by: place && [(place.x - now.x) / unit, (place.y - now.y) / unit] };
    });
    for (const { element, by } of moves) {
      if (!by) this.#holds.push(impose(element, { opacity: 0 }));
      else if (by.some(Boolean)) this.#holds.push(impose(element, { translate: `${by[0]}px ${by[1]}px` }, "add"));
    }
  }

  release() {
    for (const hold of this.#holds.splice(0)) hold.cancel();
  }
}

/** @param {Element[]} elements */
function outermost(elements) {
  const all = new Set(/** @type {Node[]} */ (elements));
  /** @type {(node: Node) => Node | null} */
  const parentOf = (node) =>
    /** @type {Element} */ (node).assignedSlot ?? node.parentNode ?? /** @type {ShadowRoot} */ (node).host ?? null;
  return elements.filter((element) => {
    for (let above = parentOf(element); above; above = parentOf(above)) if (all.has(above)) return false;
    return element.ownerDocument === document;
  });
}
