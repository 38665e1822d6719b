/** Brings the page to rest for a capture, in ways that can be undone. */

import {
  contentLoaded,
  loadLazyContent,
  nextFrame,
  scrollThrough,
  stopMotion,
} from "../../static/capture/page-preparation.js";
import { allElements, pageSize } from "../../static/capture/page-tree.js";
import { impose } from "./imposing.js";
import { scrollWindow } from "./scrolling.js";

const SCROLL_ROUNDS = 3;
const SCROLL_MS = 3000;
const LOAD_MS = 2500;

/**
 * Loads what waits to be scrolled to, and comes back to the top.
 * @param {(step: () => void) => void} onUndo
 * @returns {Promise<{endless: boolean, loading: boolean}>} What kept the page from being whole.
 */
export async function loadWholePage(onUndo) {
  const before = allElements(document).flatMap((element) => {
    const loading = element.getAttribute("loading");
    return loading ? [{ element, loading }] : [];
  });
  onUndo(() => before.forEach(({ element, loading }) => element.setAttribute("loading", loading)));
  loadLazyContent();
  // Scroll bars that float over the page would be in the screenshot.
  const barless = impose(document.documentElement, { scrollbarColor: "#0000 #0000" });
  onUndo(() => barless.cancel());

  const height = () => pageSize(document).height;
  let [seen, scrolled] = [0, 0];
  const end = performance.now() + LOAD_MS;
  for (let round = 0; round < SCROLL_ROUNDS && height() > scrolled; round++) {
    scrolled = height();
    seen = await scrollThrough(seen, scrolled, SCROLL_MS);
    await contentLoaded(Math.max(0, end - performance.now()));
  }
  const endless = height() > scrolled;
  scrollWindow({ x: 0, y: 0 });
  await nextFrame();
  const loading = document.readyState !== "complete" || [...document.images].some((image) => !image.complete);
  return { endless, loading };
}

/**
 * Stops animations and videos, and keeps the page from hearing of the scrolling that follows.
 * @param {(step: () => void) => void} onUndo
 */
export function holdStill(onUndo) {
  const elements = allElements(document);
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
