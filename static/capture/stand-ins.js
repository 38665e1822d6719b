/** What the page may not read of itself, and the server supplies for its HTML: frames' documents, canvases' pictures. */

import { needsPhotograph } from "./drawn-pictures.js";
import { allElements, frameDocument, is, pageSize } from "./page-tree.js";

const FRAME_NUMBER = "data-mob-frame";
const MOST_PHOTOGRAPHED_CANVASES = 12;

/** @type {Map<Element, string>} */
export const pageStandIns = new Map();
/** @type {Element[]} */
let opaqueFrames = [];
/** @type {Element[]} */
let photographedCanvases = [];

/**
 * Numbers the frames that have no address to archive, and that the page may not read.
 * @returns {number}
 */
export function numberOpaqueFrames() {
  const frames = allElements().filter((element) => is(element, "iframe[srcdoc], iframe[src^='blob:']"));
  opaqueFrames = frames.filter((frame) => !frameDocument(frame));
  opaqueFrames.forEach((frame, number) => frame.setAttribute(FRAME_NUMBER, String(number)));
  return opaqueFrames.length;
}

/** @param {Record<string, string>} documents By their frames' numbers. */
export function setFrameDocuments(documents) {
  for (const frame of opaqueFrames) frame.removeAttribute(FRAME_NUMBER);
  addStandIns(opaqueFrames, documents);
}

/**
 * The boxes of the canvases whose pictures must be photographed.
 * @param {number} maxHeight
 * @returns {number[][]}
 */
export function canvasesToPhotograph(maxHeight) {
  const { width } = pageSize();
  const canvases = allElements().filter((element) => {
    if (element.localName !== "canvas" || element.ownerDocument !== document) return false;
    const box = element.getBoundingClientRect();
    const isOnPage = box.width >= 1 && box.height >= 1 && box.left < width && box.top < maxHeight && box.right > 0;
    return isOnPage && needsPhotograph(/** @type {HTMLCanvasElement} */ (element));
  });
  photographedCanvases = canvases.slice(0, MOST_PHOTOGRAPHED_CANVASES);
  return photographedCanvases.map((canvas) => {
    const box = canvas.getBoundingClientRect();
    return [box.x, box.y, box.width, box.height].map(Math.round);
  });
}

/** @param {Record<string, string>} pictures By their canvases' numbers. */
export function setCanvasPictures(pictures) {
  addStandIns(photographedCanvases, pictures);
}

/** @type {(elements: Element[], standIns: Record<string, string>) => void} */
function addStandIns(elements, standIns) {
  elements.forEach((element, number) => {
    if (number in standIns) pageStandIns.set(element, standIns[number]);
  });
}
