/** Brings a live page into the state in which it is captured: loaded and still. */

import { OVERLAY_ATTRIBUTE, allElements } from "./page-tree.js";
import { mainScroller } from "./unrolling.js";

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Resolves once a frame is drawn and the scroll and intersection handlers have seen it. */
export function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Starts loading the images and frames that wait to be scrolled to. */
export function loadLazyContent() {
  for (const element of allElements()) {
    const loading = element.getAttribute("loading");
    // Touching a picture that has loaded would count as a change of the page.
    if (loading?.toLowerCase() !== "lazy" || /** @type {HTMLImageElement} */ (element).complete) continue;
    element.setAttribute("loading", "eager");
    // The page's styles may select by the attribute. Firefox starts the load in a microtask, so this comes after that.
    queueMicrotask(() => element.setAttribute("loading", loading));
  }
}

/**
 * Resolves when the fonts and images have loaded or failed, or when the time is up.
 * @param {number} milliseconds
 */
export async function contentLoaded(milliseconds) {
  const images = /** @type {HTMLImageElement[]} */ (allElements().filter(({ localName }) => localName === "img"));
  // Laying the page out is what makes it ask for its fonts.
  document.documentElement.getBoundingClientRect();
  const waits = [document.fonts.ready, ...images.filter((image) => !image.complete).map((image) => image.decode())];
  await Promise.race([Promise.allSettled(waits), pause(milliseconds)]);
}

/**
 * Scrolls down a window at a time, so that scripts load what they load on sight.
 * @param {number} from
 * @param {number} to
 * @param {number} milliseconds How long it may take.
 * @param {() => void} [onStop] Called at each window.
 * @returns {Promise<number>} The height down to which the page has now been seen.
 */
export async function scrollThrough(from, to, milliseconds, onStop) {
  const scroller = mainScroller();
  const step = Math.max(100, Math.min(scroller.clientHeight, innerHeight));
  const end = performance.now() + milliseconds;
  let seen = Math.max(from, step);
  for (; seen < to && performance.now() < end; seen += step) {
    scroller.scrollTo({ top: seen, behavior: "instant" });
    await nextFrame();
    onStop?.();
  }
  return Math.min(seen, to);
}

/** Goes back to the top, and lets the page react. */
export async function scrollToTop() {
  const scrolled = [mainScroller(), document.scrollingElement].filter((scroller) => scroller?.scrollTop);
  for (const scroller of scrolled) scroller?.scrollTo({ top: 0, left: 0, behavior: "instant" });
  if (scrolled.length) await nextFrame();
}

/** For a page that was saved with the editor open. */
export function removeOverlays() {
  for (const overlay of document.querySelectorAll(`[${OVERLAY_ATTRIBUTE}]`)) overlay.remove();
}

/** Ends the animations that end, and stops the rest, so that the screenshot and the layout show one moment. */
export function stopMotion() {
  for (const element of allElements()) {
    if (element.localName === "video") /** @type {HTMLVideoElement} */ (element).pause?.();
    if (element.localName === "marquee") /** @type {HTMLMarqueeElement} */ (element).stop?.();
    element.shadowRoot?.getAnimations().forEach(stopAnimation);
  }
  document.getAnimations().forEach(stopAnimation);
}

/** @param {Animation} animation */
function stopAnimation(animation) {
  if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
  else animation.pause();
}
