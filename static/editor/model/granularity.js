/** @import { Size } from "../types.js" */
import { area } from "./geometry.js";

/** The most blocks at each granularity, from 0 to 10. */
export const GREATEST_BLOCKS = [Infinity, 40, 36, 31, 27, 22, 18, 13, 8, 3, 1];
/** People's blocks differ a hundredfold in area on one page, so only the extremes do not suit a granularity. */
const GREATEST_SHARES = [1, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.75, 0.95, 0.95, 1];
const SMALL_UNDER_LEAST_AREA = 50;
/** A menu is no smaller for being on a long page. */
const GREATEST_PAGE_AREA = 4_000_000;
/** Work that covers half of the page with less than this share of the blocks allowed is of a coarser granularity. */
const FEW_BLOCKS = 0.2;

/**
 * The highest granularity whose least area a block reaches.
 * @type {(block: Size, page: Size) => number}
 */
export const ownGranularity = (block, page) =>
  Math.max(
    0,
    GREATEST_BLOCKS.findLastIndex((most) => area(block) >= area(page) / 2 / most),
  );

/** @type {(block: Size, page: Size, granularity: number) => "larger" | "smaller" | null} */
export function misfit(block, page, granularity) {
  if (Math.min(area(block) / area(page), 1) > GREATEST_SHARES[granularity]) return "larger";
  const least = Math.min(area(page), GREATEST_PAGE_AREA) / 2 / GREATEST_BLOCKS[granularity];
  return area(block) < least / SMALL_UNDER_LEAST_AREA ? "smaller" : null;
}

/**
 * The granularity that allows these blocks and is nearest to their own. It is 0 where no other allows them.
 * @param {Size[]} blocks
 * @param {Size} page
 * @param {boolean} [strict] Whether blocks under the granularity less one are refused.
 * @param {number} [current] It stays while it suits the blocks, since only work at one granularity is counted together.
 */
export function suggestGranularity(blocks, page, strict = false, current = 0) {
  const owns = blocks.map((block) => ownGranularity(block, page));
  const fits = GREATEST_BLOCKS.flatMap((most, level) => {
    if (level === 0 || !owns.length || owns.length > most || (strict && owns.some((own) => own < level - 1))) return [];
    const misfits = blocks.filter((block) => misfit(block, page, level)).length;
    return [{ level, misfits, distance: owns.reduce((sum, own) => sum + Math.abs(own - level), 0) }];
  });
  const [best] = fits.sort((a, b) => a.misfits - b.misfits || a.distance - b.distance);
  if (!best) return 0;
  const covered = blocks.reduce((sum, block) => sum + area(block), 0);
  const isCoarser = covered >= area(page) / 2 && blocks.length < GREATEST_BLOCKS[current] * FEW_BLOCKS;
  const suits = fits.some(({ level, misfits }) => level === current && misfits === best.misfits);
  return suits && !isCoarser ? current : best.level;
}
