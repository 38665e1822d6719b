/**
 * At once, even on a page that scrolls smoothly.
 * @param {import("../../static/editor/types.js").Point} point
 */
export function scrollWindow({ x, y }) {
  if (x !== scrollX || y !== scrollY) window.scrollTo({ left: x, top: y, behavior: "instant" });
}
