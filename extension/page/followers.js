/**
 * Fixed and sticky elements follow the window. A capture has them once, where they are with the page at its top, so
 * they are held there.
 */

/** @import { Point } from "../../static/editor/types.js" */
import { withAncestors } from "../../static/capture/page-tree.js";
import { impose } from "./imposing.js";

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
  const all = new Set(elements);
  /** @param {Element} element */
  const isInner = (element) => withAncestors(element).some((above) => above !== element && all.has(above));
  return elements.filter((element) => element.ownerDocument === document && !isInner(element));
}
