/** Notes what each part of a page shows while it is in the window, since many pages show it only then. */

import { attributesNow, stateOf } from "./dom-state.js";
import { follows, hasOwnText, isElement } from "./page-tree.js";
import { childElements, fits, groundInside, groundOfScroller, newPlace, occupantOf, stillHolds } from "./places.js";
import { showsMore, showsTheSame } from "./shown-content.js";

/**
 * @typedef {import("./places.js").Place} SeenPlace
 * @typedef {{top: number, bottom: number, fold: number, isSettled: boolean}} Sight The window, and the end of the page's
 *   first window.
 */

const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true };
/** So many children stand in order, and only those near the window need measuring. */
const MANY_CHILDREN = 400;

export class Sightings {
  /** How often the page has changed. */
  changes = 0;
  /** The elements that changed themselves. @type {WeakSet<Node>} */
  changed = new WeakSet();
  /** @type {WeakMap<Element, SeenPlace>} */
  #lastPlaces = new WeakMap();
  /** @type {WeakMap<SeenPlace, SeenPlace>} */
  #outerPlaces = new WeakMap();
  /** @type {Set<Node>} */
  #recent = new Set();
  #hasFound = false;
  #observer = new MutationObserver((records) => this.#note(records));
  /** @type {WeakSet<Animation>} */
  #animations = new WeakSet();

  /** @param {Element} scroller */
  constructor(scroller) {
    this.scroller = scroller;
    this.root = newPlace(scroller, { left: 0, top: 0, right: 0, bottom: 0 });
    this.#observer.observe(document, OBSERVED);
  }

  /**
   * Takes in what is in the window now. A look at a settled page overrules the glimpses before it, which may have been
   * of placeholders.
   * @returns {boolean} Whether it found anything new.
   */
  look({ isSettled = false } = {}) {
    this.#hasFound = false;
    this.skipAhead();
    const ground = groundOfScroller(this.scroller);
    const top = ground.origin + this.scroller.scrollTop;
    const height = Math.min(this.scroller.clientHeight, innerHeight);
    this.#lookInside(this.root, ground, { top, bottom: top + height, fold: ground.origin + height, isSettled });
    return this.#hasFound;
  }

  /** Brings what is fading or sliding to its end. */
  skipAhead() {
    this.#catchUp().forEach(finishAnimation);
  }

  /**
   * Counts the changes up to now. A script's animation is one, though no observer hears of it.
   * @returns {Animation[]} All of the page's.
   */
  #catchUp() {
    this.#note(this.#observer.takeRecords());
    const animations = document.getAnimations();
    for (const animation of animations.filter((running) => !this.#animations.has(running))) {
      this.#animations.add(animation);
      if (!(animation instanceof CSSAnimation))
        this.#noteChange(/** @type {KeyframeEffect} */ (animation.effect).target);
    }
    return animations;
  }

  /** The elements that changed since this was last asked. */
  takeRecent() {
    this.#catchUp();
    const recent = [...this.#recent];
    this.#recent.clear();
    return /** @type {Element[]} */ (recent);
  }

  stop() {
    this.takeRecent();
    this.#observer.disconnect();
  }

  /** @param {MutationRecord[]} records */
  #note(records) {
    for (const { target } of records) {
      this.#noteChange(target instanceof ShadowRoot ? target.host : isElement(target) ? target : target.parentElement);
    }
  }

  /** @param {Element | null} element */
  #noteChange(element) {
    if (!element) return;
    this.changed.add(element);
    this.#recent.add(element);
    this.changes++;
  }

  /**
   * @param {SeenPlace} outer
   * @param {import("./places.js").Ground} ground
   * @param {Sight} sight
   */
  #lookInside(outer, ground, sight) {
    if (outer.node.shadowRoot) this.#observer.observe(outer.node.shadowRoot, OBSERVED);
    const seen = new Set();
    for (const node of childrenNear(outer.node, sight)) {
      const kind = kindOf(node, sight);
      if (!kind) continue;
      const occupant = occupantOf(node, ground);
      const place = this.#placeOf(occupant, outer, ground);
      seen.add(place);
      if (kind === "tall" || place.attributes) {
        place.isSettled ||= sight.isSettled;
        const { box } = occupant;
        place.box = { ...box, top: Math.min(box.top, place.box.top), bottom: Math.max(box.bottom, place.box.bottom) };
        place.row = undefined;
        const isMidWindow = box.top + ground.origin < (sight.top + sight.bottom) / 2;
        const isLeaving = box.bottom + ground.origin < (sight.top + sight.bottom) / 2;
        if (!place.attributes || (isMidWindow && !isLeaving)) place.attributes = attributesNow(node);
        this.#lookInside(place, groundInside(place, node, ground), sight);
      } else {
        this.#remember(place, occupant, shareInSight(node.getBoundingClientRect(), sight), sight.isSettled);
      }
    }
    if (!sight.isSettled) return;
    const isGone = (/** @type {SeenPlace} */ place) => {
      const { node, box } = place;
      const isInSight = shareInSight({ top: box.top + ground.origin, bottom: box.bottom + ground.origin }, sight) > 0.5;
      return isInSight && (!node.checkVisibility() || this.#lastPlaces.get(node) !== place);
    };
    const gone = outer.places.filter((place) => !seen.has(place) && !place.isSettled && isGone(place));
    for (const place of gone) this.#outerPlaces.delete(place);
    outer.places = outer.places.filter((place) => this.#outerPlaces.has(place));
  }

  /**
   * @param {import("./places.js").Occupant} occupant
   * @param {SeenPlace} outer
   * @param {import("./places.js").Ground} ground
   */
  #placeOf(occupant, outer, ground) {
    const { node, box } = occupant;
    const last = this.#lastPlaces.get(node);
    const isInherited = (/** @type {SeenPlace} */ other) => {
      if (!fits(occupant, other)) return false;
      const isLeft = !other.node.isConnected || this.#lastPlaces.get(other.node) !== other;
      return isLeft || (!!other.row && showsTheSame(other.row.shown, occupant.shown()));
    };
    const isOwn = last && this.#outerPlaces.get(last) === outer && stillHolds(occupant, last, ground);
    let place = isOwn ? last : outer.places.findLast(isInherited);
    if (!place) {
      place = newPlace(node, box);
      outer.places.push(place);
      this.#outerPlaces.set(place, outer);
    }
    place.node = node;
    this.#lastPlaces.set(node, place);
    return place;
  }

  /**
   * Keeps the best moment of a row: the last at which most of it was in the window, unless another showed more.
   * @param {SeenPlace} place
   * @param {import("./places.js").Occupant} occupant
   * @param {number} share
   * @param {boolean} isSettled
   */
  #remember(place, { node, box, shown }, share, isSettled) {
    const { row } = place;
    place.box = box;
    const overrules = isSettled && !place.isSettled && share > 0.5;
    place.isSettled ||= overrules;
    if (row?.seenAt === this.changes) {
      row.share = Math.max(row.share, share);
      return;
    }
    const isMore = row ? showsMore(shown(), row.shown) : shown().weights.size > 0;
    this.#hasFound ||= isMore;
    if (!row || overrules || isMore || (share >= row.share && !isFainter(shown(), row.shown))) {
      const state = stateOf(node, (root) => this.#observer.observe(root, OBSERVED));
      place.row = { state, shown: shown(), share, seenAt: this.changes };
    }
  }
}

/** @type {(now: import("./shown-content.js").Shown, before: import("./shown-content.js").Shown) => boolean} */
const isFainter = (now, before) =>
  showsMore(before, now) && [...now.weights.keys()].every((key) => before.weights.has(key));

/**
 * What fades or slides in is seen as it will end. Other animations may be clocks, such as a carousel's, and run on.
 * @param {Animation} animation
 */
function finishAnimation(animation) {
  const effect = /** @type {KeyframeEffect} */ (animation.effect);
  const isEnding = animation.playState === "running" && Number.isFinite(effect.getComputedTiming().endTime);
  const fades = () =>
    effect.getKeyframes().some((frame) => "opacity" in frame || "visibility" in frame || "filter" in frame);
  if (isEnding && animation.playbackRate && (animation instanceof CSSTransition || fades())) animation.finish();
}

/**
 * @param {Element} element
 * @param {Sight} sight
 * @returns {"row" | "tall" | null} Null for what is out of sight, follows the window, or lies in the first window.
 */
function kindOf(element, sight) {
  const { top, height } = element.getBoundingClientRect();
  const bottom = top + Math.max(height, element.scrollHeight);
  const isOutOfSight = bottom <= Math.max(sight.top, sight.fold) || top >= sight.bottom;
  if (isOutOfSight && (height || !element.childElementCount)) return null;
  const { display, position } = getComputedStyle(element);
  if (display === "contents") return "tall";
  if (isOutOfSight || display === "none" || follows(position)) return null;
  if (isEmptyShell(element)) return "row";
  const windows = (bottom - top) / (sight.bottom - sight.top);
  // What shows in the first window must stay as it is, so a large element on the fold is taken apart.
  if (top < sight.fold) return windows > 0.35 ? "tall" : "row";
  return windows > 4 || (windows > 0.9 && !hasOwnText(element)) ? "tall" : "row";
}

/**
 * A spacer, such as a table's row with one empty cell.
 * @param {Element} element
 */
function isEmptyShell(element) {
  let inner = element;
  while (inner.childNodes.length === 1 && inner.firstElementChild) inner = inner.firstElementChild;
  return !inner.childElementCount && !inner.shadowRoot && (inner === element || !hasOwnText(inner));
}

/** @type {(box: {top: number, bottom: number}, sight: Sight) => number} */
function shareInSight({ top, bottom }, sight) {
  const room = Math.max(1, Math.min(bottom - top, sight.bottom - sight.top));
  return Math.round((100 * (Math.min(bottom, sight.bottom) - Math.max(top, sight.top))) / room) / 100;
}

/** @type {(element: Element, sight: Sight) => Element[]} */
function childrenNear(element, sight) {
  if (element.childElementCount < MANY_CHILDREN) return childElements(element);
  const { children } = element;
  let [low, high] = [0, children.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (children[middle].getBoundingClientRect().bottom < sight.top) low = middle + 1;
    else high = middle;
  }
  const start = Math.max(0, low - MANY_CHILDREN / 4);
  return Array.from({ length: Math.min(MANY_CHILDREN, children.length - start) }, (_, at) => children[start + at]);
}
