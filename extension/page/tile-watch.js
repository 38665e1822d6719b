/** Tells whether the boxes in a part of the page are where the layout has them, as that part is photographed. */

/** @import { Reading } from "./reading.js" */
import { watchBoxes } from "../../static/capture/movement.js";
import { isElement } from "../../static/capture/page-tree.js";

/** Boxes are watched in bands, so that a long page is not measured whole for each tile. */
const BAND_HEIGHT = 1000;

/**
 * Call it and its result with the page at its top.
 * @param {Reading} reading
 * @returns {(top: number, end: number) => boolean} Whether a box between those heights has moved.
 */
export function watchTiles(reading) {
  /** @type {(top: number, end: number) => Reading["tree"]["nodes"]} */
  const boxesBetween = (top, end) => reading.tree.nodes.filter(({ y, height }) => y < end && y + height > top);
  const bands = Array.from({ length: Math.ceil(reading.layout.height / BAND_HEIGHT) }, (_, index) => {
    const boxes = boxesBetween(index * BAND_HEIGHT, (index + 1) * BAND_HEIGHT);
    return { boxes, moved: watchBoxes(boxes.map((box) => reading.nodeOf(box))) };
  });
  // A clock writes a new text in the old one's place. Its element tells whether anything moved.
  const isRewritten = (/** @type {Node} */ node) => !isElement(node) && !node.isConnected;
  return (top, end) =>
    bands
      .slice(Math.floor(top / BAND_HEIGHT), Math.ceil(end / BAND_HEIGHT))
      .flatMap(({ boxes, moved }) => moved().map((index) => boxes[index]))
      .some((box) => box.y < end && box.y + box.height > top && !isRewritten(reading.nodeOf(box)));
}
