/** How blocks nest. Their boxes alone say so, as in `pageseg/nesting.py`. */

/** @import { Rect } from "../types.js" */
import { area, bottom, hasArea, overlapDepth, right, shared } from "./geometry.js";
import { groupBy } from "./groups.js";

/** The parent of a block that lies in no other. */
export const TOP = -1;
/** How far blocks may overlap and still lie apart, or a block stick out of its parent, with rounding noise. */
const SLACK = 1 + 1e-6;
const VISIBLE_GAP = 2;

/** @type {(inner: Rect, outer: Rect) => number[]} */
const margins = (inner, outer) => [
  inner.x - outer.x,
  inner.y - outer.y,
  right(outer) - right(inner),
  bottom(outer) - bottom(inner),
];

/** @type {(a: Rect, b: Rect) => boolean} */
export const isSameBox = (a, b) => margins(a, b).every((margin) => Math.abs(margin) <= SLACK);

/** @type {(inner: Rect, outer: Rect) => boolean} */
export const liesIn = (inner, outer) =>
  area(inner) < area(outer) && margins(inner, outer).every((margin) => margin >= -SLACK) && !isSameBox(inner, outer);

/**
 * Whether two blocks cannot both be.
 * @type {(a: Rect, b: Rect, mayNest: boolean) => boolean}
 */
export const clash = (a, b, mayNest) => overlapDepth(a, b) > SLACK && !(mayNest && (liesIn(a, b) || liesIn(b, a)));

/**
 * Visits once each pair of indices whose boxes meet. Going down the page compares only boxes at the same height.
 * @type {(rects: Rect[], visit: (one: number, other: number) => void) => void}
 */
export function forEachNearPair(rects, visit) {
  const order = [...rects.keys()].sort((a, b) => rects[a].y - rects[b].y);
  order.forEach((upper, rank) => {
    for (let next = rank + 1; next < order.length && rects[order[next]].y < bottom(rects[upper]); next++) {
      const [a, b] = [rects[upper], rects[order[next]]];
      if (a.x < right(b) && b.x < right(a) && a.y < bottom(b)) visit(upper, order[next]);
    }
  });
}

/**
 * For each block, the index of the smallest one that it lies in, or `TOP`. Of equals, the first.
 * @type {(rects: Rect[]) => number[]}
 */
export function parentsOf(rects) {
  const parents = rects.map(() => TOP);
  /** @type {(inner: number, outer: number) => void} */
  const offer = (inner, outer) => {
    if (!liesIn(rects[inner], rects[outer])) return;
    const known = parents[inner];
    if (known === TOP || (area(rects[outer]) - area(rects[known]) || outer - known) < 0) parents[inner] = outer;
  };
  forEachNearPair(rects, (one, other) => {
    offer(one, other);
    offer(other, one);
  });
  return parents;
}

/**
 * The indices as an outline lists them: each block, and then those inside it.
 * @type {(parents: number[]) => number[]}
 */
export function outlineOrder(parents) {
  const children = groupBy(parents.keys(), (index) => parents[index]);
  const [order, waiting] = [/** @type {number[]} */ ([]), [TOP]];
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    if (index !== TOP) order.push(index);
    for (const child of children.get(index)?.reverse() ?? []) waiting.push(child);
  }
  return order;
}

/**
 * Each block's level, from 1 at the top.
 * @type {(parents: number[]) => number[]}
 */
export function levelsOf(parents) {
  const levels = parents.map(() => 1);
  for (const index of outlineOrder(parents)) if (parents[index] !== TOP) levels[index] += levels[parents[index]];
  return levels;
}

/**
 * Blocks that moved one by one, as in a reflow, with each child that came to cross or fill its parent cut to fit it.
 * @template {Rect} Moved
 * @param {Rect[]} before
 * @param {Moved[]} after The same blocks.
 * @returns {Moved[]}
 */
export function keptNested(before, after) {
  const [parents, kept] = [parentsOf(before), [...after]];
  for (const index of outlineOrder(parents)) {
    const parent = kept[parents[index]];
    if (!parent || liesIn(kept[index], parent)) continue;
    const part = shared(kept[index], parent);
    if (isSameBox(part, parent)) part.height -= VISIBLE_GAP;
    if (hasArea(part)) kept[index] = { ...kept[index], ...part };
  }
  return kept;
}
