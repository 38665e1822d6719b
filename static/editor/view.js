/** @import { Point, Rect, Surface } from "./types.js" */
import { bottom, centre, clamp, overlapDepth, right } from "./model/geometry.js";
import { Signal } from "./model/signal.js";
import { pointOn } from "./ui/dom.js";

const LEAST_SCALE = 0.05;
const GREATEST_SCALE = 8;
/** The share of the viewport's height that the toolbox may hide. */
const HIDDEN_SHARE = 0.2;

/** Where the page is on the screen. */
export class View {
  changed = new Signal();

  /**
   * @param {Surface} surface
   * @param {HTMLElement} plane
   */
  constructor(surface, plane) {
    this.surface = surface;
    this.plane = plane;
  }

  get scale() {
    return this.plane.getBoundingClientRect().width / this.surface.size().width;
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  toPage(event) {
    return pointOn(this.plane, event, this.surface.size());
  }

  /** @type {(factor: number, around?: Point) => void} */
  zoomBy(factor, around) {
    this.surface.zoom?.(clamp(this.scale * factor, LEAST_SCALE, GREATEST_SCALE), around);
  }

  /** @param {Point} point */
  centreOn({ x, y }) {
    const { width, height } = this.surface.viewport();
    this.surface.scrollTo({ x: x - width / 2, y: y - height / 2 });
  }

  /**
   * Scrolls a rectangle into sight, unless it is there or is too large to fit and partly there.
   * @param {Rect} rect
   */
  reveal(rect) {
    const seen = this.surface.viewport();
    seen.height *= 1 - HIDDEN_SHARE;
    const touches = overlapDepth(seen, rect) > 0;
    const staysX = (rect.x >= seen.x && right(rect) <= right(seen)) || (touches && rect.width > seen.width);
    const staysY = (rect.y >= seen.y && bottom(rect) <= bottom(seen)) || (touches && rect.height > seen.height);
    if (staysX && staysY) return;
    const middle = centre(rect);
    this.surface.scrollTo({
      x: staysX ? seen.x : Math.min(rect.x, middle.x - seen.width / 2),
      y: staysY ? seen.y : Math.min(rect.y, middle.y - seen.height / 2),
    });
  }
}
