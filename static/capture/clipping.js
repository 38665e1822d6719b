/** Which part of a box shows, once its ancestors' `overflow` has cut it. */

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
 *
 * @typedef {object} Space What an element's children are drawn in. Positioned ones escape some of the clips.
 * @property {number} x Where the document's viewport lies on the page.
 * @property {number} y
 * @property {Edges} flow
 * @property {Edges} absolute
 * @property {Edges} fixed
 */

const UNCLIPPED_DISPLAYS = new Set(["inline", "contents", "table-row", "table-row-group"]);

/**
 * @param {number} x
 * @param {number} y
 * @param {Edges} clip
 * @returns {Space}
 */
export function newSpace(x, y, clip) {
  return { x, y, flow: clip, absolute: clip, fixed: clip };
}

/**
 * @param {DOMRect} rect
 * @param {Space} space
 * @param {string} [position]
 * @returns {Edges | null} In whole page pixels. Null where nothing shows.
 */
export function visibleBox(rect, space, position) {
  const box = cut(rect, space, clipFor(space, position));
  return box.right > box.left && box.bottom > box.top ? box : null;
}

/**
 * @param {Element} element
 * @param {DOMRect} rect
 * @param {CSSStyleDeclaration} style
 * @param {Space} space The element's own.
 * @returns {Space}
 */
export function spaceInside(element, rect, style, space) {
  const { position } = style;
  let flow = clipFor(space, position);
  if (style.overflow !== "visible" && !UNCLIPPED_DISPLAYS.has(style.display) && !scrollsViewport(element)) {
    const own = cut(rect, space, flow);
    const { left, right } = style.overflowX === "visible" ? flow : own;
    const { top, bottom } = style.overflowY === "visible" ? flow : own;
    flow = { left, top, right, bottom };
  }
  if (flow === space.flow && flow === space.absolute && flow === space.fixed) return space;
  const holdsFixed = style.transform !== "none";
  const absolute = holdsFixed || position !== "static" ? flow : space.absolute;
  return { x: space.x, y: space.y, flow, absolute, fixed: holdsFixed ? flow : space.fixed };
}

/**
 * Whether the element's `overflow` applies to the window and not to itself.
 * @param {Element} element
 */
export function scrollsViewport(element) {
  const { documentElement, body } = element.ownerDocument;
  return element === documentElement || (element === body && getComputedStyle(documentElement).overflow === "visible");
}

/**
 * @param {Space} space
 * @param {string} [position]
 */
function clipFor(space, position) {
  return position === "absolute" || position === "fixed" ? space[position] : space.flow;
}

/**
 * @param {DOMRect} rect
 * @param {Space} space
 * @param {Edges} clip
 * @returns {Edges}
 */
function cut(rect, { x, y }, clip) {
  return {
    left: Math.max(clip.left, Math.round(rect.left + x)),
    top: Math.max(clip.top, Math.round(rect.top + y)),
    right: Math.min(clip.right, Math.round(rect.right + x)),
    bottom: Math.min(clip.bottom, Math.round(rect.bottom + y)),
  };
}
