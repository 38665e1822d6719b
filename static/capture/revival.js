/** Puts back what a page showed only while it was in the window. The page's scripts must be stopped for good. */

import { revive, setAttributes } from "./dom-state.js";
import { groundInside, groundOfScroller, isBetweenTurns, occupantOf, overlap, survey } from "./places.js";
import { showsMore } from "./shown-content.js";

/**
 * @typedef {import("./places.js").Place} LostPlace
 * @typedef {{place: LostPlace, element: Element}} Revived
 */

/**
 * @param {import("./sightings.js").Sightings} sightings
 * @returns {number} How many of the rows that were seen still do not show.
 */
export function reviveFleetingContent(sightings) {
  /** @type {Set<Element>} */
  const claimed = new Set();
  /** @type {(row: import("./places.js").Row, replaced?: Element) => Element} */
  const reviveRow = ({ state }, replaced) =>
    revive(state, (node) => {
      const isFree = !claimed.has(node) && (!node.isConnected || !!replaced?.contains(node));
      if (isFree) claimed.add(node);
      return isFree;
    });

  /** @type {(place: LostPlace, element: Element, groundNow: () => import("./places.js").Ground) => number} */
  const restore = (place, element, groundNow) => {
    const ground = groundNow();
    const { occupants, holders, vacant } = survey(place, element, ground);
    const suspects = [...holders].filter(([{ row }, holder]) => !row || showsMore(row.shown, holder.shown()));
    const held = suspects.filter(([inner]) => !isBetweenTurns(inner, holders));
    const lacking = held.filter(([{ row }]) => row);
    const returned = vacant.map((inner) => ({ place: inner, element: inner.row ? reviveRow(inner.row) : inner.node }));
    if (returned.length) fillVacancies(element, returned, occupants, groundNow);
    const renewed = lacking.map(([inner, { node }]) => {
      const revived = reviveRow(/** @type {import("./places.js").Row} */ (inner.row), node);
      if (revived !== node) node.replaceWith(revived);
      return { place: inner, element: revived };
    });
    const tall = [...held.map(([inner, { node }]) => ({ place: inner, element: node })), ...returned];
    let missing = stillLacking([...returned, ...renewed], groundNow()).length + countCollisions(returned);
    for (const { place: inner, element: node } of tall.filter((held) => !held.place.row)) {
      const inside = () => groundInside(inner, node, groundNow());
      let lost = restore(inner, node, inside);
      // A tall element fades as a whole, or tells its parts to. The page's own wrappers tell of scrolling, and stay.
      if (lost && inner.attributes && sightings.changed.has(node) && !isWrapperOfPage(node)) {
        setAttributes(node, inner.attributes);
        cancelScriptedAnimations(node);
        lost = restore(inner, node, inside);
      }
      missing += lost;
    }
    return missing;
  };
  return restore(sightings.root, sightings.scroller, () => groundOfScroller(sightings.scroller));
}

/**
 * Rows that lie on one another, because their list has moved them since they were seen.
 * @param {Revived[]} returned From the top down.
 */
function countCollisions(returned) {
  const boxes = returned.map(({ place }) => place.box);
  return boxes.filter((box, index) => index && overlap(boxes[index - 1], box) > 0.25).length;
}

/**
 * @param {Revived[]} revived
 * @param {import("./places.js").Ground} ground
 */
function stillLacking(revived, ground) {
  const lacks = (/** @type {Revived} */ { place: { row }, element }) =>
    row && showsMore(row.shown, occupantOf(element, ground).shown());
  const lacking = revived.filter(lacks);
  // A style sheet or an animation keeps these faded, and not their attributes.
  for (const { place, element } of ground.opacity === 1 ? lacking : []) {
    const wasFaded = new Set(place.row?.shown.faded);
    for (const part of occupantOf(element, ground)
      .shown()
      .faded.filter((faded) => !wasFaded.has(faded))) {
      cancelScriptedAnimations(part);
      Object.assign(/** @type {HTMLElement} */ (part).style, { opacity: "1", visibility: "visible" });
    }
  }
  return lacking.filter(lacks);
}

/** @param {Element} element */
function cancelScriptedAnimations(element) {
  for (const animation of element.getAnimations()) {
    if (!(animation instanceof CSSAnimation)) animation.cancel();
  }
}

/** @param {Element} element */
function isWrapperOfPage(element) {
  const { top, height } = element.getBoundingClientRect();
  return height > 0 && top < innerHeight / 2;
}

/**
 * Puts rows where they were seen. They take the room of the spacers or the padding that stood in for them.
 * @param {Element} parent
 * @param {Revived[]} returned
 * @param {import("./places.js").Occupant[]} occupants
 * @param {() => import("./places.js").Ground} groundNow
 */
function fillVacancies(parent, returned, occupants, groundNow) {
  const { style } = /** @type {HTMLElement} */ (parent);
  const height = parent.getBoundingClientRect().height;
  returned.sort(({ place: { box: a } }, { place: { box: b } }) => Math.round((a.top - b.top) / 4) || a.left - b.left);
  for (const { place, element } of returned) {
    const home = (place.inShadow && parent.shadowRoot) || parent;
    const next = occupants.find(({ node, box }) => node.parentNode === home && box.top >= place.box.bottom - 1);
    home.insertBefore(element, next?.node ?? null);
  }
  if (isInFlow(returned[0].element)) {
    const isSpacer = (/** @type {import("./places.js").Occupant} */ { node, box, shown }) =>
      returned.some(({ place }) => overlap(place.box, box) > 0.25) && isInFlow(node) && !shown().weights.size;
    for (const { node } of occupants.filter(isSpacer)) node.remove();
    const growth = parent.getBoundingClientRect().height - height;
    const padding = parseFloat(getComputedStyle(parent).paddingBottom);
    if (growth > 0 && style.paddingBottom) style.paddingBottom = `${Math.max(0, padding - growth)}px`;
    if (growth < 0) Object.assign(style, { boxSizing: "border-box", minHeight: `${height}px` });
  }
  const ground = groundNow();
  const errors = returned.map(({ place, element }) => place.box.top - occupantOf(element, ground).box.top);
  returned.forEach(({ place, element }, index) => {
    if (place.row && Math.abs(errors[index]) > 2)
      /** @type {HTMLElement} */ (element).style.translate = `0 ${errors[index]}px`;
  });
}

/** @param {Element} element */
function isInFlow(element) {
  return getComputedStyle(element).position !== "absolute";
}
