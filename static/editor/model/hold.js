/** @import { Point, Rect } from "../types.js" */
import { area, bottom, clamp, holdsPoint, right } from "./geometry.js";

/** The share of the viewport's width by which a hand may stray. */
const STRAY = 1 / 30;

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(point: Point, rect: Rect) => Point} */
const nearestIn = ({ x, y }, rect) => ({ x: clamp(x, rect.x, right(rect)), y: clamp(y, rect.y, bottom(rect)) });

/** @type {(rect: Rect, seen: Rect) => boolean} */
function fillsMostOf(rect, seen) {
  const [from, to] = [nearestIn(rect, seen), nearestIn({ x: right(rect), y: bottom(rect) }, seen)];
  return (to.x - from.x) * (to.y - from.y) > area(seen) / 2;
}

/** Keeps the highlight on a step that the person chose, until the pointer shows that they mean something else. */
export class Hold {
  #wasEntered;
  #start;
  #leastGap = Infinity;

  /**
   * @param {boolean} wasEntered False where the pointer has yet to come from the toolbox.
   * @param {Point | null} start Where the pointer was in the step.
   */
  constructor(wasEntered, start) {
    this.#wasEntered = wasEntered;
    this.#start = start;
  }

  /** @type {(pointer: Point, step: Rect, seen: Rect) => boolean} */
  lastsAt(pointer, step, seen) {
    const stray = seen.width * STRAY;
    if (!holdsPoint(step, pointer)) {
      const gap = distance(pointer, nearestIn(pointer, step));
      this.#leastGap = Math.min(this.#leastGap, gap);
      return !this.#wasEntered && gap <= this.#leastGap + stray;
    }
    this.#wasEntered = true;
    this.#start ??= pointer;
    // The pointer can hardly leave such a step, and never the body.
    return !fillsMostOf(step, seen) || distance(pointer, this.#start) <= stray;
  }
}
