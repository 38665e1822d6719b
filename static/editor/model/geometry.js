/** @import { Point, Rect, Size } from "../types.js" */

/** Boxes are rounded to whole pixels, so one may stick out of its own parent by this much. */
const SLACK = 1;

export const right = (/** @type {Rect} */ rect) => rect.x + rect.width;
export const bottom = (/** @type {Rect} */ rect) => rect.y + rect.height;
export const area = (/** @type {Size} */ size) => size.width * size.height;
export const hasArea = (/** @type {Size} */ size) => size.width > 0 && size.height > 0;
export const centre = (/** @type {Rect} */ rect) => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(rect: Rect) => Rect} */
export const rectOnly = ({ x, y, width, height }) => ({ x, y, width, height });

/** @type {(left: number, top: number, right: number, bottom: number) => Rect} */
export const fromEdges = (left, top, right, bottom) => ({ x: left, y: top, width: right - left, height: bottom - top });

/** @type {(a: Point, b: Point) => Rect} */
export const between = (a, b) =>
  fromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y));

/** @type {(a: Rect, b: Rect) => boolean} */
export const sameRect = (a, b) => a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** @type {(rect: Rect, point: Point) => boolean} */
export const holdsPoint = (rect, { x, y }) => x >= rect.x && x < right(rect) && y >= rect.y && y < bottom(rect);

/** @type {(outer: Rect, inner: Rect) => boolean} */
export const holds = (outer, inner) =>
  inner.x >= outer.x - SLACK &&
  inner.y >= outer.y - SLACK &&
  right(inner) <= right(outer) + SLACK &&
  bottom(inner) <= bottom(outer) + SLACK;

/**
 * How far two rectangles reach into each other. It is negative where they lie apart.
 * @type {(a: Rect, b: Rect) => number}
 */
export const overlapDepth = (a, b) =>
  Math.min(Math.min(right(a), right(b)) - Math.max(a.x, b.x), Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y));

/** @type {(a: Rect, b: Rect) => Rect} */
export const bounding = (a, b) =>
  fromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(right(a), right(b)), Math.max(bottom(a), bottom(b)));

/**
 * What two rectangles have in common. It has no area where they lie apart.
 * @type {(a: Rect, b: Rect) => Rect}
 */
export const shared = (a, b) =>
  fromEdges(Math.max(a.x, b.x), Math.max(a.y, b.y), Math.min(right(a), right(b)), Math.min(bottom(a), bottom(b)));

/**
 * The part of a rectangle that is on the page, in whole pixels.
 * @type {(rect: Rect, page: Size) => Rect}
 */
export function onPage(rect, page) {
  const x = (/** @type {number} */ value) => clamp(Math.round(value), 0, Math.floor(page.width));
  const y = (/** @type {number} */ value) => clamp(Math.round(value), 0, Math.floor(page.height));
  return fromEdges(x(rect.x), y(rect.y), x(right(rect)), y(bottom(rect)));
}

/**
 * A rectangle pushed back onto the page, with its size kept.
 * @type {(rect: Rect, page: Size) => Rect}
 */
export function pushedOnPage(rect, page) {
  const x = clamp(rect.x, 0, page.width - rect.width);
  const y = clamp(rect.y, 0, page.height - rect.height);
  return onPage({ ...rect, x, y }, page);
}

/**
 * The largest rectangle of `rect` that lies outside `kept`, or null where nothing does.
 * @type {(rect: Rect, kept: Rect) => Rect | null}
 */
export function trimmed(rect, kept) {
  const sides = [
    fromEdges(rect.x, bottom(kept), right(rect), bottom(rect)),
    fromEdges(rect.x, rect.y, right(rect), kept.y),
    fromEdges(right(kept), rect.y, right(rect), bottom(rect)),
    fromEdges(rect.x, rect.y, kept.x, bottom(rect)),
  ];
  return sides.filter(hasArea).sort((a, b) => area(b) - area(a))[0] ?? null;
}

/**
 * The share of the page, from 0 to 1, that lies in at least one rectangle.
 * @type {(rects: Rect[], page: Size) => number}
 */
export function coverage(rects, page) {
  const downwards = rects.filter(hasArea).sort((a, b) => a.y - b.y);
  const edges = downwards.flatMap((rect) => [rect.x, right(rect)]).map((x) => clamp(x, 0, page.width));
  const columns = [...new Set(edges)].sort((a, b) => a - b);
  let covered = 0;
  for (let index = 1; index < columns.length; index++) {
    const [from, to] = [columns[index - 1], columns[index]];
    let reached = 0;
    for (const rect of downwards) {
      const end = Math.min(bottom(rect), page.height);
      if (rect.x > from || right(rect) < to || end <= Math.max(reached, rect.y)) continue;
      covered += (end - Math.max(reached, rect.y)) * (to - from);
      reached = end;
    }
  }
  return covered / area(page);
}

/** @type {(outer: Rect, inner: Rect) => boolean} */
export function holdsMostOf(outer, inner) {
  const part = shared(outer, inner);
  return holds(outer, inner) || (hasArea(part) && area(part) > area(inner) / 2);
}
