/** Takes what lies below a capture's limit out of the rendering, which would lay it out and paint it for every tile. */

import { addOwnSheet } from "./own-sheets.js";
import { CUT_ATTRIBUTE, pageSize } from "./page-tree.js";
import { childElements } from "./places.js";

/**
 * What stays keeps its size. The serialized DOM still has everything.
 * @param {number} limit
 */
export function cutBelow(limit) {
  if (pageSize().height <= limit + innerHeight) return;
  /** @type {Element[]} */
  const below = [];
  /** @type {[Element, Record<string, string>][]} */
  const pins = [];
  /** @type {(element: Element, side: "width" | "height", property: string) => void} */
  const pin = (element, side, property) =>
    void pins.push([element, { "box-sizing": "border-box", [property]: `${element.getBoundingClientRect()[side]}px` }]);

  const crossing = [/** @type {Element} */ (document.documentElement)];
  for (const element of crossing) {
    const { display, columnCount, columnWidth } = getComputedStyle(element);
    // Columns would be balanced anew.
    if (columnCount !== "auto" || columnWidth !== "auto") continue;
    if (!display.startsWith("table-")) pin(element, "width", "width");
    // A table would share its height out among the rows that stay.
    if (!display.includes("table")) pin(element, "height", "min-height");
    let widestRow = /** @type {Element | null} */ (null);
    for (const child of childElements(element)) {
      const { top, bottom, height } = child.getBoundingClientRect();
      if (top > limit + innerHeight && display !== "table-row") below.push(child);
      else if (bottom > limit + innerHeight || (!height && child.childElementCount)) crossing.push(child);
      else if (child.localName === "tr" && child.childElementCount > (widestRow?.childElementCount ?? 0))
        widestRow = child;
    }
    for (const cell of widestRow?.children ?? []) pin(cell, "width", "width");
  }
  for (const [element, styles] of pins) {
    for (const [name, value] of Object.entries(styles)) {
      /** @type {HTMLElement} */ (element).style?.setProperty(name, value, "important");
    }
  }
  for (const element of below) element.setAttribute(CUT_ATTRIBUTE, "");
  for (const root of new Set(below.map((element) => element.getRootNode()))) {
    addOwnSheet(/** @type {Document | ShadowRoot} */ (root), `[${CUT_ATTRIBUTE}] {display: none !important}`);
  }
}
