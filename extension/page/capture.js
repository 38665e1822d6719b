/** Freezes the page as the person sees it: screenshot, layout, HTML and resources. */

/** @import { Submission } from "../../static/editor/types.js" */
/** @import { Anchor } from "./anchors.js" */
/** @import { Choices } from "./share/shared-page.js" */
/** @import { LiveSurface } from "./surface.js" */
import { nextFrame } from "../../static/capture/page-preparation.js";
import { pageSize } from "../../static/capture/page-tree.js";
import { onPage } from "../../static/editor/model/geometry.js";
import { keptNested } from "../../static/editor/model/nesting.js";
import { locate } from "./anchors.js";
import { FleetingContent } from "./fleeting-content.js";
import { fateOf } from "./holdings.js";
import { Reading } from "./reading.js";
import { MOST_RESOURCES, readResources } from "./resources.js";
import { takeScreenshot } from "./screenshot.js";
import { holdStill, loadWholePage, returnToTop } from "./settling.js";
import { cover, fieldBoxes } from "./share/fields.js";
import { FrozenPage } from "./share/frozen-page.js";
import { SharedPage } from "./share/shared-page.js";
import { finishTransitions } from "./transitions.js";

/** The page's scripts cannot be stopped. A late change or two are common, and are then over. */
const MOST_TRIES = 3;

/**
 * A block that does not hold what it held.
 * @typedef {{index: number, isMissing: boolean, excerpt: string}} Misfit
 *
 * @typedef {object} Capture
 * @property {{width: number, height: number}} size
 * @property {Submission["blocks"]} blocks
 * @property {Misfit[]} misfits
 * @property {Reading[]} readings The page before its screenshot, and after.
 * @property {HTMLCanvasElement} screenshot
 * @property {FrozenPage} frozen
 * @property {(choices: Choices) => SharedPage} share
 * @property {(choices: Choices) => Promise<Record<string, Blob>>} parts The upload's files. It paints the screenshot.
 * @property {boolean} isCut Whether the page goes on below the capture.
 * @property {boolean} hasMoved Whether boxes moved while the screenshot was taken.
 * @property {number | null} lacksFrom The height from which content that shows only in the window is missing.
 */

/**
 * @param {LiveSurface} surface
 * @param {HTMLElement} overlay
 * @param {Submission} submission
 * @param {AbortSignal} signal
 * @returns {Promise<Capture>}
 */
export async function capturePage({ arrangement, headers }, overlay, submission, signal) {
  const fleeting = new FleetingContent();
  const undo = [() => fleeting.stop()];
  const onUndo = (/** @type {() => void} */ step) => undo.unshift(step);
  try {
    const { endless, loading } = await loadWholePage(arrangement, fleeting, onUndo);
    signal.throwIfAborted();
    await returnToTop(headers);
    signal.throwIfAborted();
    holdStill(onUndo);
    // Scrolling may have brought a cookie dialog, or more content for an inner scroller.
    arrangement.renew();
    const resourcesRead = readResources();
    let shot;
    for (let triesLeft = endless ? 1 : MOST_TRIES; !shot || (shot.hasMoved && triesLeft); triesLeft--) {
      if (shot) await returnToTop(headers);
      await nextFrame();
      signal.throwIfAborted();
      headers.bringBack(submission.blocks, onUndo);
      if (arrangement.isOutgrown) arrangement.renew();
      finishTransitions();
      shot = await shoot(overlay, signal, triesLeft === 1);
    }
    const { readings, frozen, screenshot, hasMoved } = shot;
    const { blocks, misfits } = placeBlocks(readings[0], submission);
    const lacksFrom = fleeting.missingFrom(readings[0]);
    const found = await resourcesRead;
    const fullHeight = pageSize().height;
    const notes = {
      ...{ truncated: readings[0].truncated, endless, loading, full_height: fullHeight, moving: hasMoved },
      fleeting: lacksFrom !== null || misfits.some(({ isMissing }) => isMissing),
    };
    // Most pages are sent as they are, so the screenshot is encoded while the person looks.
    const encoded = encode(screenshot);
    const share = (/** @type {Choices} */ choices) => new SharedPage(frozen, found, choices);
    const parts = async (/** @type {Choices} */ choices) => {
      cover(screenshot, choices.blackouts, "#000");
      return filesOf(share(choices), await (choices.blackouts.length ? encode(screenshot) : encoded), notes);
    };
    const size = { width: readings[0].layout.width, height: readings[0].layout.height };
    const doubts = { misfits, hasMoved, lacksFrom, isCut: endless || fullHeight > size.height };
    return { size, blocks, readings, screenshot, frozen, share, parts, ...doubts };
  } finally {
    for (const step of undo) step();
  }
}

/**
 * @param {HTMLElement} overlay
 * @param {AbortSignal} signal
 * @param {boolean} isLastTry
 */
async function shoot(overlay, signal, isLastTry) {
  const reading = new Reading();
  const [frozen, fields] = [new FrozenPage(reading), fieldBoxes(reading)];
  const { screenshot, hasMoved } = await takeScreenshot(reading, overlay, signal, isLastTry);
  const later = new Reading();
  frozen.allowForMoves(later);
  // A field that moved meanwhile may show in either place.
  cover(screenshot, [...fields, ...fieldBoxes(later)]);
  return { readings: [reading, later], frozen, screenshot, hasMoved };
}

/** @type {(shared: SharedPage, screenshot: Blob, notes: object) => Record<string, Blob>} */
function filesOf({ layout, html, resources, unread }, screenshot, notes) {
  const listed = resources.map(({ body, ...named }) => ({ ...named, size: body.size }));
  return {
    screenshot,
    layout: new Blob([JSON.stringify(layout)]),
    html: new Blob([html]),
    archive: new Blob([JSON.stringify({ ...notes, resources: listed, unread: unread.slice(0, MOST_RESOURCES) })]),
    resources: new Blob(resources.map(({ body }) => body)),
  };
}

/** @type {(reading: Reading, submission: Submission) => Pick<Capture, "blocks" | "misfits">} */
function placeBlocks(reading, submission) {
  /** @type {Misfit[]} */
  const misfits = [];
  const blocks = submission.blocks.map((block, index) => {
    const anchor = /** @type {Anchor | undefined} */ (submission.anchors[index]);
    const located = anchor && locate(reading, anchor);
    const rect = onPage(located ?? block, reading.layout);
    const ofElements = located === null ? "missing" : "kept";
    const fate = anchor?.held?.marks.length ? fateOf(reading, rect, anchor.held) : ofElements;
    if (fate !== "kept") misfits.push({ index, isMissing: fate === "missing", excerpt: anchor?.held?.excerpt ?? "" });
    return { ...block, ...rect };
  });
  return { blocks: keptNested(submission.blocks, blocks), misfits };
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
const encode = (canvas) =>
  new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The screenshot could not be encoded."))));
  });
