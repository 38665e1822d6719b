/**
 * A place is where something was seen while the page was scrolled. It outlasts its element, which a virtual list
 * removes or gives to another row. A place that fits in the window is a row, and a taller one holds other places.
 */

import { opacityOf, shownIn, showsTheSame } from "./shown-content.js";

/**
 * @typedef {import("./clipping.js").Edges} PlaceBox Its top and bottom count from the origin of the place around it.
 * @typedef {import("./shown-content.js").Shown} Shown
 *
 * @typedef {object} Row
 * @property {import("./dom-state.js").DomState} state
 * @property {Shown} shown
 * @property {number} share How much of it was in the window.
 * @property {number} seenAt The count of the page's changes by then.
 *
 * @typedef {object} Place
 * @property {Element} node The last element that stood there.
 * @property {boolean} inShadow Whether that stood in its parent's shadow root.
 * @property {PlaceBox} box
 * @property {number} firstTop
 * @property {Place[]} places
 * @property {Map<string, string>} [attributes] Those of a tall place's element while it was in the window.
 * @property {Row} [row]
 * @property {boolean} [isSettled] Whether it was seen after the page had come to rest.
 *
 * @typedef {object} Ground What the places inside an element are measured against, now.
 * @property {number} origin In the window's coordinates.
 * @property {number} floor Where the room for them ends, from the origin.
 * @property {boolean} isLoose Whether a script moves the element, as lists move the wrapper of their rows.
 * @property {number} opacity
 *
 * @typedef {{node: Element, box: PlaceBox, shown: () => Shown}} Occupant
 */

const SCRIPTED_OFFSET = /transform|translate|top|inset/;

/** @type {(node: Element, box: PlaceBox) => Place} */
export const newPlace = (node, box) => ({ node, box, firstTop: box.top, inShadow: !node.parentElement, places: [] });

/** @type {(element: Element) => Element[]} */
export const childElements = (element) => [
  ...(element.shadowRoot?.children ?? []),
  ...Reflect.get(Element.prototype, "children", element),
];

/**
 * @param {Element} scroller
 * @returns {Ground}
 */
export function groundOfScroller(scroller) {
  const origin = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  return { origin: origin - scroller.scrollTop, floor: scroller.scrollHeight, isLoose: false, opacity: 1 };
}

/**
 * @param {Place} place
 * @param {Element} element What stands there now.
 * @param {Ground} outer
 * @returns {Ground}
 */
export function groundInside(place, element, outer) {
  const style = getComputedStyle(element);
  const opacity = outer.opacity * opacityOf(style);
  if (style.display === "contents") return { ...outer, opacity };
  if (outer.isLoose || isOffsetByScript(element)) {
    return { origin: outer.origin + place.firstTop, floor: outer.floor - place.firstTop, isLoose: true, opacity };
  }
  const { top, height } = element.getBoundingClientRect();
  return { origin: top, floor: Math.max(height, element.scrollHeight), isLoose: false, opacity };
}

/**
 * @param {Element} node
 * @param {Ground} ground
 * @returns {Occupant}
 */
export function occupantOf(node, { origin, opacity }) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  /** @type {Shown | undefined} */
  let shown;
  const box = { left, right, top: top - origin, bottom: bottom - origin };
  return { node, box, shown: () => (shown ??= shownIn(node, opacity)) };
}

/**
 * Whether an element that was seen at a place is still the same thing, wherever the page has pushed it.
 * @param {Occupant} occupant
 * @param {Place} place
 * @param {Ground} ground
 */
export function stillHolds({ node, box, shown }, { box: seen, row }, ground) {
  if (!row) return overlap(box, seen) > 0 || !isOffsetByScript(node) || box.bottom - box.top > innerHeight;
  if (coincide(box, seen) || showsTheSame(row.shown, shown())) return true;
  const isEitherEmpty = !row.shown.weights.size || !shown().weights.size;
  return isEitherEmpty && (box.bottom === box.top || !(ground.isLoose || isOffsetByScript(node)));
}

/**
 * The share of the smaller box that lies in the other.
 * @type {(a: PlaceBox, b: PlaceBox) => number}
 */
export function overlap(a, b) {
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  const width = height > 0 ? Math.min(a.right, b.right) - Math.max(a.left, b.left) : 0;
  return width > 0 ? (width * height) / Math.min(areaOf(a), areaOf(b)) : 0;
}

/** @type {(a: PlaceBox, b: PlaceBox) => boolean} */
const coincide = (a, b) => overlap(a, b) > 0.5 && Math.max(areaOf(a) / areaOf(b), areaOf(b) / areaOf(a)) < 3;

/**
 * Whether an element may be what the page has drawn anew at a place.
 * @type {(occupant: Occupant, place: Place) => boolean}
 */
export function fits({ node, box }, place) {
  if (place.row) return coincide(box, place.box);
  if (node.localName !== place.node.localName || box.bottom - box.top < innerHeight / 3) return false;
  const isOnlyChild = !node.previousElementSibling && !node.nextElementSibling;
  const isMovedWrapper = isOnlyChild && isOffsetByScript(node) && getComputedStyle(node).position !== "absolute";
  return isMovedWrapper || overlap(box, place.box) > 0.01;
}

/**
 * Whether a sibling of its kind has the same place and shows there now, as a carousel's next slide does.
 * @type {(place: Place, holders: Map<Place, Occupant>) => boolean}
 */
export function isBetweenTurns(place, holders) {
  const { localName, classList } = /** @type {Occupant} */ (holders.get(place)).node;
  const isAlike = (/** @type {Element} */ other) =>
    other.localName === localName &&
    (classList.length + other.classList.length <= 1 || [...classList].some((name) => other.classList.contains(name)));
  return [...holders].some(
    ([other, { node, box, shown }]) =>
      other !== place &&
      coincide(other.box, place.box) &&
      coincide(box, place.box) &&
      isAlike(node) &&
      shown().weights.size,
  );
}

/** @type {(box: PlaceBox) => number} */
const areaOf = ({ left, top, right, bottom }) => (right - left) * (bottom - top);

/** @type {(element: Element) => boolean} */
const isOffsetByScript = (element) => SCRIPTED_OFFSET.test(element.getAttribute("style") ?? "");

/**
 * What stands now at each of the places inside an element.
 * @param {Place} place
 * @param {Element} element
 * @param {Ground} ground
 * @returns {{occupants: Occupant[], holders: Map<Place, Occupant>, vacant: Place[]}} Nothing shows at a vacant place.
 */
export function survey(place, element, ground) {
  const occupants = childElements(element).map((child) => occupantOf(child, ground));
  const byNode = new Map(occupants.map((occupant) => [occupant.node, occupant]));
  /** @type {Map<Place, Occupant>} */
  const holders = new Map();
  /** @type {Place[]} */
  const vacant = [];
  for (const inner of place.places) {
    const own = byNode.get(inner.node);
    if (own && stillHolds(own, inner, ground)) {
      holders.set(inner, own);
      continue;
    }
    const near = occupants.filter(({ box }) => overlap(box, inner.box) > 0.25);
    const heir = (inner.row ? near : occupants).find((occupant) => fits(occupant, inner));
    if (heir) holders.set(inner, heir);
    else if (near.every(({ shown }) => !shown().weights.size)) vacant.push(inner);
  }
  // What the page took away for good, such as the spinner at the end of a feed, has left no room.
  const isEmptied = vacant.length > 0 && occupants.every(({ shown }) => !shown().weights.size);
  const hadContent = (/** @type {Place} */ { row }) => !row || row.shown.weights.size > 0;
  const hasRoom = (/** @type {Place} */ { box }) => isEmptied || (box.top + box.bottom) / 2 < ground.floor;
  return { occupants, holders, vacant: vacant.filter((inner) => hadContent(inner) && hasRoom(inner)) };
}
