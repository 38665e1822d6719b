/** @import { Size } from "../types.js" */
import { area } from "./geometry.js";

/** The most blocks at each granularity, from 0 to 10. */
export const GREATEST_BLOCKS = [Infinity, 40, 36, 31, 27, 22, 18, 13, 8, 3, 1];

/**
 * The highest granularity whose least area a block reaches.
 * @type {(block: Size, page: Size) => number}
 */
export const ownGranularity = (block, page) =>
  Math.max(
    0,
    GREATEST_BLOCKS.findLastIndex((most) => area(block) >= area(page) / 2 / most),
  );

/**
 * The granularity that allows these blocks and suits the most of them. It is 0 where no other allows them.
 * @param {Size[]} blocks
 * @param {Size} page
 * @param {boolean} [strict] Whether blocks under the granularity less one are refused.
 */
export function suggestGranularity(blocks, page, strict = false) {
  const owns = blocks.map((block) => ownGranularity(block, page));
  const fits = GREATEST_BLOCKS.flatMap((most, level) => {
    if (level === 0 || !owns.length || owns.length > most || (strict && owns.some((own) => own < level - 1))) return [];
    const gaps = owns.map((own) => Math.abs(own - level));
    return [{ level, misfits: gaps.filter((gap) => gap > 1).length, distance: gaps.reduce((a, b) => a + b) }];
  });
  return fits.sort((a, b) => a.misfits - b.misfits || a.distance - b.distance)[0]?.level ?? 0;
}
