/** Whether a page still shows the view that it showed, which its address alone does not tell. */

/** @import { Reading } from "./reading.js" */
import { marksOf, weightOf } from "./contents.js";

/**
 * @typedef {object} Portrait What a view showed, in a size that can be stored.
 * @property {{key: number, weight: number, y: number, isTitle: boolean}[]} marks
 * @property {number} stride Only the marks whose keys are multiples of it are there.
 * @property {number} height The page's.
 *
 * @typedef {object} Difference
 * @property {number} lost The share of the portrait that has given way.
 * @property {number} gained What has come into the room that it had, as a share of it.
 * @property {boolean} isRetitled Whether a main heading has given way.
 */

const MOST_MARKS = 2000;
const NEAR_PX = 50;
/** A page of a few words would turn into another with each tick of its clock. */
const LEAST_WEIGHT = 300;

/** @type {(reading: Reading, stride?: number) => Portrait} */
export function portraitOf(reading, stride = Math.ceil(marksOf(reading).length / MOST_MARKS) || 1) {
  const marks = marksOf(reading)
    .filter(({ key }) => key % stride === 0)
    .map(({ key, weight, box }) => ({ key, weight, y: box.y, isTitle: /\/H[12]\[/.test(box.xpath) }));
  return { marks, stride, height: reading.layout.height };
}

/** @type {(before: Portrait, reading: Reading) => Difference} */
export function differenceFrom(before, reading) {
  const now = portraitOf(reading, before.stride);
  /** @type {(portrait: Portrait, other: Portrait) => Portrait["marks"]} */
  const onlyIn = (portrait, other) => {
    const keys = new Set(other.marks.map(({ key }) => key));
    return portrait.marks.filter(({ key }) => !keys.has(key));
  };
  const gained = onlyIn(now, before);
  const { top, bottom } = reading.sight;
  // A virtual list leaves room for the rows that are out of sight, and puts nothing else there.
  const isOnlyOutOfSight = (/** @type {{y: number}} */ { y }) =>
    (y < top || y > bottom) && now.height >= before.height && !gained.some((mark) => Math.abs(mark.y - y) < NEAR_PX);
  const lost = onlyIn(before, now).filter((mark) => !isOnlyOutOfSight(mark));
  const end = Math.max(bottom - top, ...before.marks.map(({ y }) => y));
  const whole = Math.max(LEAST_WEIGHT, weightOf(before.marks));
  return {
    lost: weightOf(lost) / whole,
    gained: weightOf(gained.filter(({ y }) => y < end)) / whole,
    isRetitled: lost.some(({ isTitle }) => isTitle),
  };
}
