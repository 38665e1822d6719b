/** Brings the page to rest for a capture, in ways that can be undone. */

/** @import { Arrangement } from "./arrangement.js" */
/** @import { FleetingContent } from "./fleeting-content.js" */
/** @import { Headers } from "./headers.js" */
import {
  contentLoaded,
  loadLazyContent,
  nextFrame,
  pause,
  scrollThrough,
  stopMotion,
} from "../../static/capture/page-preparation.js";
import { allElements, pageSize } from "../../static/capture/page-tree.js";
import { LOOKING_MS } from "./fleeting-content.js";
import { impose } from "./imposing.js";
import { scrollWindow } from "./scrolling.js";

const SCROLL_ROUNDS = 3;
const SCROLL_MS = 3000 + LOOKING_MS;
const LOAD_MS = 2500;
/** Pages answer scrolling late: they wait for it to stop, or look only now and then. */
const ANSWER_MS = 200;
const HEADER_MS = 1500;
/** A header that goes by direction wants to see the page move up, and by more than a few pixels. */
const LAST_STEPS_UP = [200, 100, 0];

/**
 * Loads what waits to be scrolled to.
 * @param {Arrangement} arrangement
 * @param {FleetingContent} fleeting
 * @param {(step: () => void) => void} onUndo
 * @returns {Promise<{endless: boolean, loading: boolean}>} What kept the page from being whole.
 */
export async function loadWholePage(arrangement, fleeting, onUndo) {
  loadLazyContent();
  // Scroll bars that float over the page would be in the screenshot.
  const barless = impose(document.documentElement, { scrollbarColor: "#0000 #0000" });
  onUndo(() => barless.cancel());

  // A list in an inner scroller draws its rows only as that scrolls.
  await arrangement.whileRolledUp(async (scroller) => {
    await scrollThrough(0, scroller.scrollHeight, SCROLL_MS, () => fleeting.look(scroller));
    await pause(ANSWER_MS);
    fleeting.look(scroller);
    scroller.scrollTo({ top: 0, behavior: "instant" });
    await nextFrame();
  });
  const height = () => pageSize().height;
  let [seen, scrolled] = [0, 0];
  const end = performance.now() + LOAD_MS;
  for (let round = 0; round < SCROLL_ROUNDS && height() > scrolled; round++) {
    scrolled = height();
    seen = await scrollThrough(seen, scrolled, SCROLL_MS, () => fleeting.look());
    await contentLoaded(Math.max(0, end - performance.now()));
  }
  const endless = height() > scrolled;
  if (scrollY && !endless) await pause(ANSWER_MS);
  fleeting.look();
  const loading = document.readyState !== "complete" || [...document.images].some((image) => !image.complete);
  return { endless, loading };
}

/**
 * Goes back up as a person would, and gives the page time to show what it shows at its top.
 * @param {Headers} headers
 */
export async function returnToTop(headers) {
  const end = performance.now() + HEADER_MS;
  for (const y of LAST_STEPS_UP.filter((step) => step < scrollY)) {
    scrollWindow({ x: 0, y });
    await nextFrame();
    if (!y) await pause(ANSWER_MS);
  }
  scrollWindow({ x: 0, y: 0 });
  // A page that hears only so many scroll events a second may have missed the last.
  if (headers.areAway) document.dispatchEvent(new Event("scroll", { bubbles: true }));
  while (headers.areAway && performance.now() < end) await pause(ANSWER_MS / 4);
}

/**
 * Stops animations and videos, and keeps the page from hearing of the scrolling that follows.
 * @param {(step: () => void) => void} onUndo
 */
export function holdStill(onUndo) {
  const elements = allElements();
  const running = [document, ...elements.flatMap((element) => element.shadowRoot ?? [])]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => animation.playState === "running");
  const players = /** @type {HTMLVideoElement[]} */ (elements.filter(({ localName }) => localName === "video"));
  const playing = players.filter((video) => !video.paused);
  const marquees = /** @type {HTMLMarqueeElement[]} */ (elements.filter(({ localName }) => localName === "marquee"));
  stopMotion();
  // The browser would scroll by itself when something above the window grows.
  const unanchored = [document.documentElement, document.body].map((root) => impose(root, { overflowAnchor: "none" }));
  const deafen = (/** @type {Event} */ event) => event.stopImmediatePropagation();
  window.addEventListener("scroll", deafen, true);
  onUndo(() => {
    window.removeEventListener("scroll", deafen, true);
    for (const style of unanchored) style.cancel();
    for (const animation of running) if (animation.playState === "paused") animation.play();
    for (const video of playing) video.play().catch(() => {});
    for (const marquee of marquees) marquee.start?.();
  });
}
