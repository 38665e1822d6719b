/** Brings a live page into the state in which it is captured: loaded, unrolled and still. */

import { scrollsViewport } from "./clipping.js";
import { OVERLAY_ATTRIBUTE, allElements, rememberStyle } from "./page-tree.js";

// An inner scroller counts as the page's own when it takes at least this share of the window.
const SCROLLER_WIDTH_SHARE = 0.3;
const SCROLLER_HEIGHT_SHARE = 0.4;

/** Resolves once a frame is drawn and the scroll and intersection handlers have seen it. */
export function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * Starts loading the images and frames that wait to be scrolled to.
 * @param {Document} [page]
 */
export function loadLazyContent(page = document) {
  for (const element of allElements(page)) {
    if (element.getAttribute("loading")?.toLowerCase() === "lazy") element.setAttribute("loading", "eager");
  }
}

/**
 * Resolves when the fonts and images have loaded or failed, or when the time is up.
 * @param {number} milliseconds
 * @param {Document} [page]
 */
export async function contentLoaded(milliseconds, page = document) {
  const images = /** @type {HTMLImageElement[]} */ (allElements(page).filter(({ localName }) => localName === "img"));
  // Laying the page out is what makes it ask for its fonts.
  page.documentElement.getBoundingClientRect();
  const waits = [page.fonts.ready, ...images.filter((image) => !image.complete).map((image) => image.decode())];
  await Promise.race([Promise.allSettled(waits), new Promise((resolve) => setTimeout(resolve, milliseconds))]);
}

/**
 * The large elements that scroll, and hold more than the document itself does. The largest comes first.
 * @param {Document} page
 * @returns {HTMLElement[]}
 */
function innerScrollers(page) {
  const { scrollHeight } = page.scrollingElement ?? page.documentElement;
  return allElements(page)
    .filter(
      (element) =>
        element.scrollHeight > Math.max(scrollHeight, element.clientHeight + 1) &&
        element.clientHeight >= innerHeight * SCROLLER_HEIGHT_SHARE &&
        element.clientWidth >= innerWidth * SCROLLER_WIDTH_SHARE &&
        element.ownerDocument === page &&
        element.localName !== "textarea" &&
        ["auto", "scroll"].includes(getComputedStyle(element).overflowY) &&
        element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
        !scrollsViewport(element),
    )
    .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
}

/**
 * What scrolls the page's main content.
 * @param {Document} [page]
 */
export function mainScroller(page = document) {
  return innerScrollers(page)[0] ?? page.scrollingElement ?? page.documentElement;
}

/**
 * Scrolls down a window at a time, so that scripts load what they load on sight.
 * @param {number} from
 * @param {number} to
 * @param {number} milliseconds How long it may take.
 * @returns {Promise<number>} The height down to which the page has now been seen.
 */
export async function scrollThrough(from, to, milliseconds) {
  const scroller = mainScroller();
  const step = Math.max(100, Math.min(scroller.clientHeight, innerHeight));
  const end = performance.now() + milliseconds;
  let seen = Math.max(from, step);
  for (; seen < to && performance.now() < end; seen += step) {
    scroller.scrollTo({ top: seen, behavior: "instant" });
    await nextFrame();
  }
  return Math.min(seen, to);
}

/**
 * Goes back to the top, and lets the page react.
 * @param {Document} [page]
 */
export async function scrollToTop(page = document) {
  const scrolled = [mainScroller(page), page.scrollingElement].filter((scroller) => scroller?.scrollTop);
  for (const scroller of scrolled) scroller?.scrollTo({ top: 0, left: 0, behavior: "instant" });
  if (scrolled.length) await nextFrame();
}

/**
 * Makes the content of inner scrollers, and content that is drawn only on sight, part of one long page.
 * @param {Document} [page]
 * @returns {() => void} Puts the page back as it was.
 */
export function unroll(page = document) {
  /** @type {Map<HTMLElement, () => void>} */
  const before = new Map();
  /** @type {(element: HTMLElement, styles: Record<string, string>) => void} */
  const restyle = (element, styles) => {
    if (!before.has(element)) before.set(element, rememberStyle(element));
    for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
  };

  const deferred = allElements(page).filter((element) => getComputedStyle(element).contentVisibility === "auto");
  for (const element of deferred) restyle(element, { "content-visibility": "visible", contain: "content" });
  for (const scroller of innerScrollers(page)) {
    const growth = scroller.scrollHeight - scroller.clientHeight;
    const chain = withAncestors(scroller).map((element) => ({ element, height: element.offsetHeight }));
    for (const { element, height } of growth > 0 ? chain : []) {
      const style = getComputedStyle(element);
      const isRoot = element === page.documentElement;
      if (style.position === "fixed") restyle(element, { position: "absolute" });
      restyle(element, {
        "box-sizing": "border-box",
        ...(isRoot ? {} : { width: `${element.offsetWidth}px` }),
        "min-height": `${height + growth}px`,
        "max-height": "none",
        "overflow-y": "visible",
        "overflow-x": isRoot ? "visible" : "clip",
      });
    }
  }
  return () => before.forEach((restore) => restore());
}

/** @param {HTMLElement} element */
function withAncestors(element) {
  const chain = [element];
  for (const link of chain) {
    const parent = link.assignedSlot ?? link.parentElement ?? /** @type {ShadowRoot} */ (link.parentNode).host;
    if (parent) chain.push(/** @type {HTMLElement} */ (parent));
  }
  return chain;
}

/** For a page that was saved with the editor open. */
export function removeOverlays() {
  for (const overlay of document.querySelectorAll(`[${OVERLAY_ATTRIBUTE}]`)) overlay.remove();
}

/**
 * Ends the animations that end, and stops the rest, so that the screenshot and the layout show one moment.
 * @param {Document} [page]
 */
export function stopMotion(page = document) {
  for (const element of allElements(page)) {
    if (element.localName === "video") /** @type {HTMLVideoElement} */ (element).pause?.();
    if (element.localName === "marquee") /** @type {HTMLMarqueeElement} */ (element).stop?.();
    element.shadowRoot?.getAnimations().forEach(stopAnimation);
  }
  page.getAnimations().forEach(stopAnimation);
}

/** @param {Animation} animation */
function stopAnimation(animation) {
  if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
  else animation.pause();
}
