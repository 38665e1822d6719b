/** @import { Rect } from "../types.js" */
import { overlapDepth } from "./geometry.js";

/**
 * The least shift that puts one of a rectangle's edges on an edge of a box that it touches. It is 0 with none in reach.
 * @param {number[]} edges Positions along the axis.
 * @param {"x" | "y"} axis
 * @param {Rect} rect
 * @param {Rect[][]} ranks Boxes, by precedence. Blocks come before elements, so that neighbours meet exactly.
 * @param {number} reach
 */
export function snapShift(edges, axis, rect, ranks, reach) {
  const length = axis === "x" ? "width" : "height";
  for (const boxes of ranks) {
    let best = Infinity;
    for (const box of boxes) {
      if (overlapDepth(box, rect) < -reach) continue;
      for (const edge of edges) {
        for (const shift of [box[axis] - edge, box[axis] + box[length] - edge]) {
          if (Math.abs(shift) < Math.abs(best)) best = shift;
        }
      }
    }
    if (Math.abs(best) <= reach) return best;
  }
  return 0;
}
