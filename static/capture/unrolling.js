/** Makes one long page of a page that is laid out for a window: with panes that scroll, and bars along its foot. */

import { scrollsViewport } from "./clipping.js";
import { asksForConsent } from "./cookie-dialogs.js";
import { DIALOGS, allElements, follows, is, isSeen, rememberStyle, rootScroller, withAncestors } from "./page-tree.js";

// An inner scroller counts as the page's own when it takes at least this share of the window.
const SCROLLER_WIDTH_SHARE = 0.3;
const SCROLLER_HEIGHT_SHARE = 0.4;
// A sidebar is narrower than this share of the window, and a bar is wider.
const SIDEBAR_WIDTH_SHARE = 0.5;
// A bar starts below this share of the window's height, and a sidebar that does not follow the window ends below it.
const WINDOW_FOOT_SHARE = 0.7;

/**
 * @typedef {object} Sidebar
 * @property {HTMLElement[]} column The elements from its scroller up to its own.
 * @property {number[]} heights What each needs to show all of it.
 */

/** What scrolls the page's main content. */
export function mainScroller() {
  return innerScrollers(tallOverflowing(allElements()))[0] ?? rootScroller();
}

/**
 * Makes the content of inner scrollers and sidebars, and content that is drawn only on sight, part of one long page.
 * Bars that follow the window's foot go to that page's end. Call it with the window at the page's top.
 * @returns {() => void} Puts the page back as it was.
 */
export function unroll() {
  const styles = new ForcedStyles();
  const elements = allElements();
  const followers = [];
  const deferred = [];
  for (const element of elements) {
    const { contentVisibility, position } = getComputedStyle(element);
    if (contentVisibility === "auto") deferred.push(element);
    if (follows(position)) followers.push(element);
  }
  for (const element of deferred) styles.force(element, { "content-visibility": "visible", contain: "content" });

  const overflowing = tallOverflowing(elements);
  const scrolled = overflowing.map((element) => ({ element, top: element.scrollTop })).filter(({ top }) => top);
  const scrollers = innerScrollers(overflowing);
  const sidebars = overflowing.flatMap((element) => (scrollers.includes(element) ? [] : (sidebarOf(element) ?? [])));
  const bars = followers.filter((element) => element.ownerDocument === document && isFootBar(element));
  for (const scroller of scrollers) unrollScroller(scroller, styles);
  // The innermost comes first, since it may be all that the others hide.
  for (const sidebar of sidebars.reverse()) unrollSidebar(sidebar, styles, elements, bars);
  moveBarsToEnd(bars, styles, elements);
  return () => {
    styles.restore();
    for (const { element, top } of scrolled) element.scrollTo({ top, behavior: "instant" });
  };
}

/** @param {HTMLElement[]} elements */
function tallOverflowing(elements) {
  const leastHeight = innerHeight * SCROLLER_HEIGHT_SHARE;
  return elements.filter(
    (element) =>
      element.clientHeight >= leastHeight &&
      element.scrollHeight > element.clientHeight + 1 &&
      element.ownerDocument === document &&
      element.localName !== "textarea" &&
      ["auto", "scroll", "hidden"].includes(getComputedStyle(element).overflowY) &&
      isSeen(element) &&
      !scrollsViewport(element),
  );
}

/**
 * The large elements that scroll, and hold more than the document itself does. The largest comes first.
 * @param {HTMLElement[]} overflowing
 */
function innerScrollers(overflowing) {
  return overflowing
    .filter(
      (element) =>
        element.scrollHeight > rootScroller().scrollHeight &&
        element.clientWidth >= innerWidth * SCROLLER_WIDTH_SHARE &&
        getComputedStyle(element).overflowY !== "hidden",
    )
    .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight);
}

/** @type {(scroller: HTMLElement, styles: ForcedStyles) => void} */
function unrollScroller(scroller, styles) {
  const growth = scroller.scrollHeight - scroller.clientHeight;
  const chain = withAncestors(scroller).map((element) => ({ element, height: element.offsetHeight }));
  for (const { element, height } of growth > 0 ? chain : []) {
    const isRoot = element === document.documentElement;
    if (getComputedStyle(element).position === "fixed") styles.force(element, { position: "absolute" });
    styles.force(element, {
      "box-sizing": "border-box",
      ...(isRoot ? {} : { width: `${element.offsetWidth}px` }),
      "min-height": `${height + growth}px`,
      "max-height": "none",
      "overflow-y": "visible",
      "overflow-x": isRoot ? "visible" : "clip",
    });
  }
}

/**
 * A sidebar is a column that stays in sight: it follows the window, or the window does not scroll.
 * @param {HTMLElement} scroller
 * @returns {Sidebar | null}
 */
function sidebarOf(scroller) {
  const chain = withAncestors(scroller);
  const wide = chain.findIndex((element) => element.offsetWidth > innerWidth * SIDEBAR_WIDTH_SHARE);
  const narrow = chain.slice(0, Math.max(0, wide));
  const follower = narrow.findIndex((element) => follows(getComputedStyle(element).position));
  const { left, right, bottom } = scroller.getBoundingClientRect();
  const isInSight = (left + right) / 2 > 0 && (left + right) / 2 < innerWidth;
  if (!narrow.length || !isInSight || chain.some((element) => is(element, DIALOGS))) return null;
  const reachesFoot = bottom > innerHeight * WINDOW_FOOT_SHARE && bottom < innerHeight + 1;
  // Scripts that draw their own scroll bar hide the overflow. So do pictures that are cropped.
  const isScrolledByScript = follower >= 0 && reachesFoot && Boolean(scroller.querySelector("a, button"));
  if (getComputedStyle(scroller).overflowY === "hidden" && !isScrolledByScript) return null;
  const isInShell = reachesFoot && rootScroller().scrollHeight <= innerHeight;
  if (follower < 0 && !isInShell) return null;
  const column = follower < 0 ? narrow : narrow.slice(0, follower + 1);
  return { column, heights: column.map((element) => styledHeight(element) + hiddenHeight(scroller)) };
}

/** @type {(sidebar: Sidebar, styles: ForcedStyles, elements: HTMLElement[], bars: HTMLElement[]) => void} */
function unrollSidebar({ column, heights }, styles, elements, bars) {
  const [scroller, sidebar] = [column[0], column[column.length - 1]];
  const growth = hiddenHeight(scroller);
  if (growth <= 1) return;
  const { x, y, width, height } = sidebar.getBoundingClientRect();
  if (isFixedToWindow(sidebar)) {
    // A drawer or a chat lies over the page, and would cover more of it.
    if (hasTextIn(new DOMRect(x, y + height, width, growth), elements, [sidebar, ...bars])) return;
    pinToPage(sidebar, new DOMRect(x, y, width, height + growth), styles);
    column.forEach((element, index) => heighten(element, heights[index], styles));
  } else {
    const above = withAncestors(sidebar).slice(1, -1);
    const hiddenBefore = above.map(hiddenHeight);
    column.forEach((element, index) => heighten(element, heights[index], styles));
    above.forEach((element, index) => {
      const lacking = hiddenHeight(element) - hiddenBefore[index];
      if (lacking <= 0) return;
      if (isFixedToWindow(element)) pinToPage(element, element.getBoundingClientRect(), styles);
      heighten(element, styledHeight(element) + lacking, styles);
    });
  }
  lengthenPage(sidebar.getBoundingClientRect().bottom, styles);
}

/** @param {HTMLElement} element */
function isFootBar(element) {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const isStuck = style.position === "sticky" && Math.abs(innerHeight - bottom - parseFloat(style.bottom)) < 20;
  return (
    Math.min(right, innerWidth) - Math.max(left, 0) > innerWidth * SIDEBAR_WIDTH_SHARE &&
    top > innerHeight * WINDOW_FOOT_SHARE &&
    top < Math.min(bottom, innerHeight - 1) &&
    (isStuck || isFixedToWindow(element)) &&
    isSeen(element) &&
    !is(element, DIALOGS) &&
    !asksForConsent(element)
  );
}

/** @type {(bars: HTMLElement[], styles: ForcedStyles, elements: HTMLElement[]) => void} */
function moveBarsToEnd(bars, styles, elements) {
  if (!bars.length) return;
  const { scrollHeight, clientHeight } = rootScroller();
  if (scrollHeight <= clientHeight) return;
  for (const bar of bars) if (getComputedStyle(bar).position === "sticky") styles.force(bar, { bottom: "auto" });
  const fixed = bars.filter(isFixedToWindow).map((bar) => ({ bar, box: bar.getBoundingClientRect() }));
  /** @type {(box: DOMRect, by: number) => DOMRect} */
  const lowered = ({ x, y, width, height }, by) => new DOMRect(x, y + by, width, height);
  const toEnd = scrollHeight - clientHeight;
  // Most pages leave room for their bars. On the others, the bars go after the last line.
  const lacksRoom = fixed.some(({ box }) => hasTextIn(lowered(box, toEnd), elements, bars));
  const drop = lacksRoom ? scrollHeight - Math.min(...fixed.map(({ box }) => box.top)) : toEnd;
  for (const { bar, box } of fixed) {
    pinToPage(bar, lowered(box, drop), styles);
    lengthenPage(box.bottom + drop, styles);
  }
}

/**
 * A transformed ancestor takes the window's place for the fixed elements in it.
 * @param {HTMLElement} element
 */
function isFixedToWindow(element) {
  return getComputedStyle(element).position === "fixed" && !element.offsetParent;
}

/** @param {HTMLElement} element */
function hiddenHeight(element) {
  return element.scrollHeight - element.clientHeight;
}

/** @param {HTMLElement} element */
function styledHeight(element) {
  return parseFloat(getComputedStyle(element).height);
}

/** @type {(element: HTMLElement, least: number, styles: ForcedStyles) => void} */
function heighten(element, least, styles) {
  const height = Math.max(least, styledHeight(element));
  if (height) styles.force(element, { height: `${height}px`, "min-height": `${height}px`, "max-height": "none" });
}

/**
 * Puts a fixed element at a place on the page, at the size that it has.
 * @type {(element: HTMLElement, place: DOMRect, styles: ForcedStyles) => void}
 */
function pinToPage(element, place, styles) {
  const { width, height } = getComputedStyle(element);
  // Only a fixed element escapes what its ancestors cut off.
  const wouldBeCut = clippersOf(element).some(
    ({ top, bottom, left, right }) =>
      top > place.top || bottom < place.bottom || left > place.left || right < place.right,
  );
  styles.force(element, { position: wouldBeCut ? "fixed" : "absolute", width, height, "max-width": "none" });
  styles.force(element, { top: "0", right: "auto", bottom: "auto", left: "0" });
  const [{ x, y }, zoom] = [element.getBoundingClientRect(), element.currentCSSZoom];
  styles.force(element, { top: `${(place.y - y) / zoom}px`, left: `${(place.x - x) / zoom}px` });
}

/**
 * Lets the window scroll down to a height.
 * @type {(height: number, styles: ForcedStyles) => void}
 */
function lengthenPage(height, styles) {
  const root = document.documentElement;
  if (height > rootScroller().scrollHeight + 1) {
    styles.force(root, { "min-height": `${height / root.currentCSSZoom}px` });
  }
  const locked = [root, document.body].find((it) => scrollsViewport(it) && getComputedStyle(it).overflowY === "hidden");
  if (locked && height > innerHeight) styles.force(locked, { "overflow-y": "auto" });
}

/**
 * Whether any text shows in an area of the window, apart from that of some elements.
 * @type {(area: DOMRect, elements: HTMLElement[], apart: HTMLElement[]) => boolean}
 */
function hasTextIn(area, elements, apart) {
  /** @param {DOMRect} box */
  const meets = ({ left, right, top, bottom }) =>
    Math.min(right, area.right) - Math.max(left, area.left) > 1 &&
    Math.min(bottom, area.bottom) - Math.max(top, area.top) > 1;
  const range = document.createRange();
  /** @param {Node} node */
  const isTextThere = (node) => {
    if (node.nodeType !== Node.TEXT_NODE || !node.nodeValue?.trim()) return false;
    range.selectNodeContents(node);
    return meets(range.getBoundingClientRect());
  };
  return elements.some(
    (element) =>
      element.ownerDocument === document &&
      meets(element.getBoundingClientRect()) &&
      Array.from(element.childNodes).some(isTextThere) &&
      isSeen(element) &&
      !withAncestors(element).some((above) => apart.includes(above)) &&
      clippersOf(element).every(meets),
  );
}

/**
 * The boxes of the ancestors that cut what overflows them.
 * @param {HTMLElement} element
 */
function clippersOf(element) {
  return withAncestors(element)
    .slice(1)
    .filter((above) => getComputedStyle(above).overflowY !== "visible" && !scrollsViewport(above))
    .map((above) => above.getBoundingClientRect());
}

/** Inline styles, which a serialized page keeps. They take effect at once, and can be taken back. */
class ForcedStyles {
  /** @type {Map<HTMLElement, {restore: () => void, own: CSSStyleDeclaration, forced: string}>} */
  #changed = new Map();

  /** @type {(element: HTMLElement, styles: Record<string, string>) => void} */
  force(element, styles) {
    const { restore, own } = this.#changed.get(element) ?? {
      restore: rememberStyle(element),
      own: ForcedStyles.#parsed(element.style.cssText),
    };
    for (const [name, value] of Object.entries({ "transition-property": "none", ...styles })) {
      element.style.setProperty(name, value, "important");
    }
    this.#changed.set(element, { restore, own, forced: element.style.cssText });
  }

  restore() {
    const restarts = [...this.#changed].map(([element, { restore, own, forced }]) => {
      if (element.style.cssText === forced) restore();
      else ForcedStyles.#revert(element.style, ForcedStyles.#parsed(forced), own);
      const restart = rememberStyle(element);
      element.style.setProperty("transition-property", "none", "important");
      return restart;
    });
    // The old styles must be in effect before transitions are, or the elements would glide back.
    for (const element of this.#changed.keys()) element.getBoundingClientRect();
    for (const restart of restarts) restart();
  }

  /** @param {string} rules */
  static #parsed(rules) {
    return Object.assign(new Image().style, { cssText: rules });
  }

  /**
   * Keeps what the page's scripts have set since.
   * @type {(style: CSSStyleDeclaration, forced: CSSStyleDeclaration, own: CSSStyleDeclaration) => void}
   */
  static #revert(style, forced, own) {
    for (const name of Array.from(forced)) {
      const isOurs = style.getPropertyPriority(name) && style.getPropertyValue(name) === forced.getPropertyValue(name);
      if (isOurs) style.setProperty(name, own.getPropertyValue(name), own.getPropertyPriority(name));
    }
  }
}
