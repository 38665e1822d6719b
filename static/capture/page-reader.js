/** The steps that the server takes in a page, and what they remember from one to the next. */

import { floats, hideCookieDialogs } from "./cookie-dialogs.js";
import { serializeDom } from "./dom-serializer.js";
import { foreignFrames } from "./foreign-frames.js";
import { readLayout } from "./layout-reader.js";
import { watchBoxes } from "./movement.js";
import { cutBelow } from "./page-cut.js";
import { removeOverlays, scrollThrough } from "./page-preparation.js";
import { allElements, pageSize } from "./page-tree.js";
import { reviveFleetingContent } from "./revival.js";
import { doubtfulStops, goToStop, untilStill } from "./second-look.js";
import { Sightings } from "./sightings.js";
import { pageStandIns } from "./stand-ins.js";
import { holdForGood } from "./stillness.js";
import { mainScroller } from "./unrolling.js";

/** @type {Sightings} */
let pageSightings;
/** @type {(() => void)[]} */
const dialogRestorers = [];
/** @type {Set<Element>} */
const openedByClicks = new Set();
/** @type {Set<Element>} */
let floatingBeforeClick = new Set();
let uncutHeight = 0;
/** @type {() => number[]} */
let movedSinceReading = () => [];

export function hideDialogs() {
  dialogRestorers.unshift(hideCookieDialogs(openedByClicks).restore);
}

export function showDialogs() {
  for (const restore of dialogRestorers.splice(0)) restore();
}

export function noteFloating() {
  floatingBeforeClick = new Set(allElements().filter(floats));
}

/** What a click has opened is wanted, though it may speak of privacy and have a button to agree. */
export function spareOpened() {
  for (const element of allElements().filter(floats)) {
    if (!floatingBeforeClick.has(element)) openedByClicks.add(element);
  }
}

/** Forgets what was seen so far. */
export function startSightings() {
  pageSightings?.stop();
  pageSightings = new Sightings(mainScroller());
}

/** @type {(from: number, to: number, milliseconds: number) => Promise<number>} */
export const scrollAndLook = (from, to, milliseconds) =>
  scrollThrough(from, to, milliseconds, () => pageSightings.look());
export const lookNow = () => void pageSightings.look();
export const stopsToRevisit = (/** @type {number} */ limit) => doubtfulStops(pageSightings, limit);
export const revisit = (/** @type {number} */ top) => goToStop(pageSightings, top);
export const lookAtLength = () => untilStill(pageSightings).then(() => pageSightings.look({ isSettled: true }));
export const finishFades = () => untilStill(pageSightings, (element) => getComputedStyle(element).opacity !== "1");

/**
 * @param {number} height
 * @returns {boolean} Whether the page is taller.
 */
export function cutPage(height) {
  uncutHeight = Math.max(uncutHeight, pageSize().height);
  cutBelow(height);
  return uncutHeight > height;
}

/**
 * The last changes to a page whose scripts are stopped.
 * @param {number} maxHeight
 * @returns {number} How many parts that showed in the window could not be brought back.
 */
export function finishPage(maxHeight) {
  removeOverlays();
  pageSightings?.stop();
  cutPage(maxHeight);
  holdForGood();
  if (!pageSightings?.changes) return 0;
  const missing = reviveFleetingContent(pageSightings);
  holdForGood();
  return missing;
}

/**
 * All parts in one call, so that they show the same moment. One string leaves the browser many times faster than the
 * same data as objects.
 * @param {number} maxNodes
 * @param {number} maxHeight
 * @param {boolean} isPhotographed
 * @returns {string}
 */
export function readPageAsJson(maxNodes, maxHeight, isPhotographed) {
  const { layout, domNodes, truncated } = readLayout({ maxNodes, maxHeight });
  if (isPhotographed) movedSinceReading = watchBoxes(domNodes);
  const json = JSON.stringify({
    layout,
    truncated,
    html: serializeDom({ standIns: pageStandIns }),
    fullHeight: Math.max(pageSize().height, uncutHeight > maxHeight ? uncutHeight : 0),
    foreignFrames: foreignFrames(layout.nodes, domNodes),
  });
  // JSON escapes only the surrogates that lack their other half, and UTF-8 has no form for those.
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) => (escape.length === 2 ? escape : "\ufffd"));
}

export const countMovedBoxes = () => movedSinceReading().length;

/** What the page keeps, which may be secret, and what it shows, which is not. */
export function storedAndShown() {
  const shown = document.body?.innerText ?? "";
  try {
    return { stored: [{ ...localStorage }, { ...sessionStorage }], shown };
  } catch {
    // A sandboxed page has no storage.
    return { stored: [], shown };
  }
}
