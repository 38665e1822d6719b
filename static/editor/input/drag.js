/** @import { Block, Point, Rect } from "../types.js" */
/** @import { Parts } from "../editor.js" */
import { between, bottom, onPage, pushedOnPage, right } from "../model/geometry.js";
import { liesIn } from "../model/nesting.js";
import { snapShift } from "../model/snapping.js";

const SNAP_SCREEN_PX = 6;

/** One drag that draws a rectangle, or moves or resizes a block. */
export class Drag {
  /** @type {Rect | null} */
  rect = null;
  #parts;
  #start;
  #handle;
  #seen = "";
  /** @type {Rect[]} */
  #boxes = [];

  /**
   * @param {Parts} parts
   * @param {Point} start
   * @param {Block} [block] Without one, the drag draws.
   * @param {string} [handle] The compass points of the edges that move. Without any, the whole block does.
   */
  constructor(parts, start, block, handle) {
    this.#parts = parts;
    this.#start = start;
    this.#handle = handle;
    this.block = block;
  }

  /** @type {(point: Point, snaps: boolean) => Rect} */
  moveTo(point, snaps) {
    const page = this.#parts.work.surface.size();
    const ranks = snaps ? this.#targets() : [];
    const reach = SNAP_SCREEN_PX / this.#parts.view.scale;
    const [dx, dy] = [point.x - this.#start.x, point.y - this.#start.y];
    const { block } = this;
    if (block && !this.#handle) {
      const moved = { ...block, x: block.x + dx, y: block.y + dy };
      const x = moved.x + snapShift([moved.x, right(moved)], "x", moved, ranks, reach);
      const y = moved.y + snapShift([moved.y, bottom(moved)], "y", moved, ranks, reach);
      return (this.rect = pushedOnPage({ ...moved, x, y }, page));
    }
    const moves = (/** @type {string} */ side) => this.#handle?.includes(side) ?? true;
    const [from, to] = block
      ? [
          { x: block.x + (moves("w") ? dx : 0), y: block.y + (moves("n") ? dy : 0) },
          { x: right(block) + (moves("e") ? dx : 0), y: bottom(block) + (moves("s") ? dy : 0) },
        ]
      : [this.#start, point];
    const loose = between(from, to);
    /** @type {(corner: Point, axis: "x" | "y", side: string) => number} */
    const snap = (corner, axis, side) =>
      corner[axis] + (moves(side) ? snapShift([corner[axis]], axis, loose, ranks, reach) : 0);
    const first = { x: snap(from, "x", "w"), y: snap(from, "y", "n") };
    const second = { x: snap(to, "x", "e"), y: snap(to, "y", "s") };
    return (this.rect = onPage(between(first, second), page));
  }

  #targets() {
    const { surface, blocks, nestedBlocks } = this.#parts.work;
    const viewport = surface.viewport();
    const seen = JSON.stringify(viewport);
    if (seen !== this.#seen) {
      // The start may have scrolled out of sight, and must keep its snap.
      const start = { x: this.#start.x - 50, y: this.#start.y - 50, width: 100, height: 100 };
      this.#boxes = [{ x: 0, y: 0, ...surface.size() }, ...surface.boxesIn(viewport), ...surface.boxesIn(start)];
      this.#seen = seen;
    }
    const moved = nestedBlocks && !this.#handle && this.block;
    const stays = (/** @type {Block} */ block) => block.id !== this.block?.id && !(moved && liesIn(block, moved));
    return [blocks.filter(stays), this.#boxes];
  }
}
