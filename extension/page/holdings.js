/** What a block held when the person made it, and whether it still does. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { Reading } from "./reading.js" */
import { centre, holdsPoint } from "../../static/editor/model/geometry.js";
import { marksOf, thinned, weightOf } from "./contents.js";

/** @typedef {{marks: {key: number, weight: number}[], weight: number, excerpt: string}} Holdings */

const MOST_MARKS = 100;
const EXCERPT_LENGTH = 40;
/** A block may lose a clock or an advert, and be the same block. */
const LEAST_KEPT_SHARE = 0.75;

/** @type {(reading: Reading, rect: Rect) => import("./contents.js").Mark[]} */
const marksIn = (reading, rect) => marksOf(reading).filter(({ box }) => holdsPoint(rect, centre(box)));

/** @type {(reading: Reading, rect: Rect) => Holdings} */
export function holdingsOf(reading, rect) {
  const inside = marksIn(reading, rect);
  const text = inside.flatMap(({ box }) => box.text ?? []).join(" ");
  const characters = [...text.slice(0, 2 * EXCERPT_LENGTH + 1)];
  return {
    marks: thinned(inside, MOST_MARKS).map(({ key, weight }) => ({ key, weight })),
    weight: weightOf(inside),
    excerpt: characters.length > EXCERPT_LENGTH ? `${characters.slice(0, EXCERPT_LENGTH).join("")}…` : text,
  };
}

/** @type {(reading: Reading, rect: Rect, held: Holdings) => "kept" | "replaced" | "missing"} */
export function fateOf(reading, rect, held) {
  const inside = marksIn(reading, rect);
  const keys = new Set(inside.map(({ key }) => key));
  if (weightOf(held.marks.filter(({ key }) => keys.has(key))) >= weightOf(held.marks) * LEAST_KEPT_SHARE) return "kept";
  return weightOf(inside) < held.weight / 2 ? "missing" : "replaced";
}
