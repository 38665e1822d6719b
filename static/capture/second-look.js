/** Scrolling is quick, and some pages are slow to show what comes into sight. These places get a longer look. */

import { nextFrame } from "./page-preparation.js";
import { groundInside, groundOfScroller, survey } from "./places.js";
import { showsMore } from "./shown-content.js";

/** @typedef {{top: number, bottom: number}} Stretch From the top of the scroller's content. */

/** A stretch with nothing in it is suspect from this share of the window. */
const BLANK_SHARE = 0.4;
const LONGEST_DWELL_MS = 1500;

/** Elements that never come to rest, such as clocks. @type {WeakSet<Element>} */
const restless = new WeakSet();

/**
 * Where to scroll to for a second look. Ask with the page at its top.
 * @param {import("./sightings.js").Sightings} sightings
 * @param {number} limit The height at which the capture is cut.
 * @returns {{fleeting: number[], blank: number[]}} Where content comes and goes, and where there may be some.
 */
export function doubtfulStops(sightings, limit) {
  sightings.skipAhead();
  const start = groundOfScroller(sightings.scroller);
  const height = Math.min(sightings.scroller.clientHeight, innerHeight);
  /** @type {Record<"fleeting" | "blank", Stretch[]>} */
  const found = { fleeting: [], blank: [] };

  /** @type {(place: import("./places.js").Place, element: Element, ground: import("./places.js").Ground) => void} */
  const examine = (place, element, ground) => {
    const shift = ground.origin - start.origin;
    /** @type {(kind: "fleeting" | "blank", stretch: Stretch) => void} */
    const doubt = (kind, { top, bottom }) => {
      const stretch = { top: Math.max(height, top + shift), bottom: Math.min(limit, bottom + shift) };
      if (stretch.bottom > stretch.top) found[kind].push(stretch);
    };
    const { occupants, holders, vacant } = survey(place, element, ground);
    const gaps = gapsBetween(
      [...occupants, ...place.places].map(({ box }) => box),
      ground.floor,
    );
    for (const { box, isSettled } of vacant) if (!isSettled) doubt("fleeting", box);
    for (const gap of gaps) {
      const least = vacant.length ? (vacant[0].box.bottom - vacant[0].box.top) / 2 : height * BLANK_SHARE;
      if (gap.bottom - gap.top >= least && (vacant.length || sightings.changed.has(element))) doubt("fleeting", gap);
    }
    for (const [inner, { node, box, shown }] of holders) {
      if (!inner.row) {
        examine(inner, node, groundInside(inner, node, ground));
        continue;
      }
      if (inner.isSettled) continue;
      const now = inner.row.seenAt === sightings.changes ? inner.row.shown : shown();
      const held = [...now.faded, ...now.shifted].filter((part) => part.textContent?.trim());
      if (held.some((part) => sightings.changed.has(part)) || showsMore(inner.row.shown, now))
        doubt("fleeting", box.bottom > box.top ? box : inner.box);
      else if (now.hasHollow || (held.length && !now.weights.size)) doubt(vacant.length ? "fleeting" : "blank", box);
    }
  };
  examine(sightings.root, sightings.scroller, start);
  return { fleeting: stopsFor(found.fleeting, height), blank: stopsFor(found.blank, height) };
}

/** @type {(boxes: Stretch[], floor: number) => Stretch[]} */
function gapsBetween(boxes, floor) {
  const gaps = [];
  let reached = 0;
  for (const { top, bottom } of [...boxes.sort((a, b) => a.top - b.top), { top: floor, bottom: floor }]) {
    if (top > reached) gaps.push({ top: reached, bottom: top });
    reached = Math.max(reached, bottom);
  }
  return gaps;
}

/**
 * Scroll positions that bring each stretch to about the middle of the window.
 * @type {(stretches: Stretch[], height: number) => number[]}
 */
function stopsFor(stretches, height) {
  /** @type {Stretch[]} */
  const groups = [];
  const reach = 0.75 * height;
  for (const { top, bottom } of stretches.sort((a, b) => a.top - b.top)) {
    const step = bottom - top > height ? reach : height;
    for (let from = top; from < bottom; from += step) {
      const [last, to] = [groups.at(-1), Math.min(bottom, from + step)];
      if (last && to - last.top <= reach) last.bottom = Math.max(last.bottom, to);
      else groups.push({ top: from, bottom: to });
    }
  }
  return groups.map(({ top, bottom }) => Math.round((top + bottom - height) / 2));
}

/**
 * @param {import("./sightings.js").Sightings} sightings
 * @param {number} top
 */
export async function goToStop(sightings, top) {
  sightings.takeRecent();
  sightings.scroller.scrollTo({ top, behavior: "instant" });
  await nextFrame();
}

/**
 * Waits until what is in the window has stopped changing.
 * @param {import("./sightings.js").Sightings} sightings
 * @param {(element: Element) => boolean} [matters]
 */
export async function untilStill(sightings, matters = () => true) {
  const end = performance.now() + LONGEST_DWELL_MS;
  const isStirring = (/** @type {Element} */ element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && !restless.has(element) && matters(element);
  };
  for (let stirring = sightings.takeRecent().filter(isStirring); stirring.length;) {
    if (performance.now() > end) return stirring.forEach((element) => restless.add(element));
    await nextFrame();
    stirring = sightings.takeRecent().filter(isStirring);
  }
}
