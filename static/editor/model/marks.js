/** Names for sittings, tries at sending, and states of the work. */

/** @import { PlainBlock } from "../types.js" */

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}

/**
 * The same for the same blocks at the same granularity, in any order. `crypto.subtle` is missing there too.
 * @param {{blocks: PlainBlock[], granularity: number}} work
 */
export function markOf({ blocks, granularity }) {
  const lines = blocks.map(({ x, y, width, height, label }) => [x, y, width, height, label].join());
  let [low, high] = [0x811c9dc5, granularity + 1];
  for (const character of lines.sort().join(";")) {
    low = Math.imul(low ^ character.charCodeAt(0), 0x01000193);
    high = Math.imul(high, 31) + (low >>> 8);
  }
  return `${granularity}-${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}
