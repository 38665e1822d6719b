/**
 * A busy browser may photograph the frame before the one that is wanted. A strip of black and white squares along the
 * window's edge, new for each tile, tells which frame a photograph shows. The strip's rows come from another tile.
 */

import { element } from "../../static/editor/ui/dom.js";

export const STAMP_HEIGHT = 4;
const SQUARES = 12;

let serial = 0;

export class Stamp {
  #strip = element("canvas", { class: "live-stamp", width: String(SQUARES), height: "1" });
  #top = 0;

  /** @param {HTMLElement} overlay */
  constructor(overlay) {
    Object.assign(this.#strip.style, { width: `${SQUARES * STAMP_HEIGHT}px`, height: `${STAMP_HEIGHT}px` });
    overlay.append(this.#strip);
  }

  /** @param {number} top In the window. */
  renew(top) {
    serial++;
    this.#top = top;
    this.#strip.style.top = `${top}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (this.#strip.getContext("2d"));
    for (let square = 0; square < SQUARES; square++) {
      context.fillStyle = isWhite(square) ? "#fff" : "#000";
      context.fillRect(square, 0, 1, 1);
    }
  }

  /** @type {(photograph: ImageBitmap, scale: number) => boolean} */
  isIn(photograph, scale) {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(SQUARES, 1).getContext("2d", { willReadFrequently: true })
    );
    context.imageSmoothingEnabled = false;
    const side = STAMP_HEIGHT * scale;
    context.drawImage(photograph, 0, this.#top * scale, SQUARES * side, side, 0, 0, SQUARES, 1);
    const { data } = context.getImageData(0, 0, SQUARES, 1);
    return Array.from({ length: SQUARES }, (_, square) => data[square * 4] > 127 === isWhite(square)).every(Boolean);
  }

  remove() {
    this.#strip.remove();
  }
}

/** @param {number} square */
const isWhite = (square) => Boolean((serial >> square) & 1);
