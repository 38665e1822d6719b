/** Freezes the page as the person sees it: screenshot, layout, HTML and resources. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { Arrangement } from "./arrangement.js" */
import { serializeDom } from "../../static/capture/dom-serializer.js";
import { nextFrame } from "../../static/capture/page-preparation.js";
import { pageSize } from "../../static/capture/page-tree.js";
import { sameRect } from "../../static/editor/model/geometry.js";
import { coverFormValues, layoutWithoutTypedText } from "./form-values.js";
import { Reading } from "./reading.js";
import { readResources } from "./resources.js";
import { takeScreenshot } from "./screenshot.js";
import { holdStill, loadWholePage } from "./settling.js";

/**
 * @template {Rect} Block
 * @typedef {object} Capture
 * @property {{width: number, height: number}} size
 * @property {Block[]} blocks
 * @property {HTMLCanvasElement} screenshot
 * @property {Promise<Record<string, Blob>>} parts The upload's files. They are encoded while the person looks.
 * @property {number} resources
 * @property {string[]} unread
 * @property {boolean} isCut Whether the page goes on below the capture.
 * @property {boolean} hasMoved Whether blocks moved while the screenshot was taken.
 */

/**
 * @template {Rect} Block
 * @param {Arrangement} arrangement
 * @param {HTMLElement} overlay
 * @param {(reading: Reading) => Block[]} placeBlocks
 * @param {AbortSignal} signal
 * @returns {Promise<Capture<Block>>}
 */
export async function capturePage(arrangement, overlay, placeBlocks, signal) {
  /** @type {(() => void)[]} */
  const undo = [];
  const onUndo = (/** @type {() => void} */ step) => undo.unshift(step);
  try {
    arrangement.renew();
    const { endless, loading } = await loadWholePage(onUndo);
    signal.throwIfAborted();
    // Scrolling may have brought a cookie dialog, or more content for an inner scroller.
    arrangement.renew();
    holdStill(onUndo);
    await nextFrame();
    const resourcesRead = readResources();
    let shot = await shoot(overlay, placeBlocks, signal);
    // The page's scripts cannot be stopped. One late change is common, and is over by the second try.
    if (shot.hasMoved && !endless) shot = await shoot(overlay, placeBlocks, signal);
    const { layout, truncated, html, ...seen } = shot;
    const { resources, unread } = await resourcesRead;
    const fullHeight = pageSize(document).height;
    const archive = {
      resources: resources.map(({ body, ...listed }) => ({ ...listed, size: body.size })),
      ...{ unread, truncated, endless, loading, full_height: fullHeight },
    };
    const parts = encode(seen.screenshot).then((screenshot) => ({
      screenshot,
      layout: new Blob([JSON.stringify(layout)]),
      html: new Blob([html]),
      archive: new Blob([JSON.stringify(archive)]),
      resources: new Blob(resources.map(({ body }) => body)),
    }));
    const size = { width: layout.width, height: layout.height };
    return { ...seen, size, parts, unread, resources: resources.length, isCut: endless || fullHeight > size.height };
  } finally {
    for (const step of undo) step();
  }
}

/**
 * @template {Rect} Block
 * @param {HTMLElement} overlay
 * @param {(reading: Reading) => Block[]} placeBlocks
 * @param {AbortSignal} signal
 */
async function shoot(overlay, placeBlocks, signal) {
  const reading = new Reading();
  const [blocks, layout] = [placeBlocks(reading), layoutWithoutTypedText(reading)];
  const html = serializeDom({ personal: true });
  const screenshot = await takeScreenshot(reading, overlay, signal);
  const after = new Reading();
  // A field that moved meanwhile may show in either place.
  for (const moment of [reading, after]) coverFormValues(screenshot, moment);
  const hasMoved = placeBlocks(after).some((block, index) => !sameRect(block, blocks[index]));
  return { blocks, layout, html, screenshot, hasMoved, truncated: reading.truncated };
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
const encode = (canvas) =>
  new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The screenshot could not be encoded."))));
  });
