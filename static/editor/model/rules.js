/** The rules for a segmentation. They and the server's are tested against one file of cases. */

/** @import { BlockState, PlainBlock, Problem } from "../types.js" */
import { bottom, coverage, hasArea, overlapDepth, right } from "./geometry.js";
import { GREATEST_BLOCKS, misfit, ownGranularity } from "./granularity.js";

/**
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {number} granularity
 * @property {string[] | null} [labels] The labels on offer, or null for any.
 * @property {boolean} [strictGranularity]
 * @property {number} [mostBlocks]
 *
 * @typedef {{errors: Problem[], warnings: Problem[], coverage: number}} Verdict
 */

const OVERLAP_TOLERANCE = 1;
const LEAST_COVERAGE = 0.5;
const LEAST_SIDE = 8;
const MOST_BLOCKS = 5000;
const NOISE = 1e-6;

/** @type {(blocks: PlainBlock[], rules: Rules) => Verdict} */
export function check(blocks, rules) {
  const count = blocks.length;
  const limit = rules.mostBlocks ?? MOST_BLOCKS;
  const most = Math.min(limit, GREATEST_BLOCKS[rules.granularity]);
  /** @type {Verdict} */
  const verdict = { errors: [], warnings: [], coverage: 0 };
  if (count === 0) verdict.errors.push({ code: "no_blocks" });
  if (count > most) verdict.errors.push({ code: "too_many_blocks", values: { count, most } });
  if (count === 0 || count > limit) return verdict;
  blocks.forEach((block, index) => {
    verdict.errors.push(...blockErrors(block, index, rules));
    verdict.warnings.push(...blockWarnings(block, index, rules));
  });
  verdict.errors.push(...overlaps(blocks));
  verdict.coverage = coverage(blocks, rules);
  if (verdict.coverage < LEAST_COVERAGE) {
    verdict.warnings.push({ code: "low_coverage", values: { percent: Math.floor(verdict.coverage * 100) } });
  }
  return verdict;
}

/**
 * Each block's state. Both sides of an overlap are in error.
 * @type {(count: number, verdict: Verdict) => BlockState[]}
 */
export function statesOf(count, { errors, warnings }) {
  /** @type {BlockState[]} */
  const states = Array(count).fill("ok");
  for (const { block } of warnings) if (block !== undefined) states[block] = "warning";
  for (const index of errors.flatMap(({ block, other }) => [block, other])) {
    if (index !== undefined) states[index] = "error";
  }
  return states;
}

/** @type {(block: PlainBlock, index: number, rules: Rules) => Generator<Problem>} */
function* blockErrors(block, index, rules) {
  if (!hasArea(block)) {
    yield { code: "zero_area", block: index };
  } else if (Math.min(block.x, block.y, rules.width - right(block), rules.height - bottom(block)) < -NOISE) {
    yield { code: "off_page", block: index };
  } else if (rules.strictGranularity && ownGranularity(block, rules) < rules.granularity - 1) {
    yield { code: "too_small", block: index, values: { granularity: rules.granularity } };
  }
  if (typeof block.label === "string" && rules.labels && !rules.labels.includes(block.label)) {
    yield { code: "unknown_label", block: index, values: { label: block.label } };
  }
}

/** @type {(block: PlainBlock, index: number, rules: Rules) => Generator<Problem>} */
function* blockWarnings(block, index, rules) {
  if (typeof block.label !== "string") yield { code: "no_label", block: index };
  if (!hasArea(block)) return;
  const { granularity } = rules;
  const size = misfit(block, rules, granularity);
  if (size) yield { code: "granularity_mismatch", block: index, values: { size, granularity } };
  else if (Math.min(block.width, block.height) < LEAST_SIDE) yield { code: "sliver", block: index };
}

/**
 * One error for each block that overlaps an earlier one. Going down the page compares only blocks at the same height.
 * @type {(blocks: PlainBlock[]) => Problem[]}
 */
function overlaps(blocks) {
  const order = [...blocks.keys()].sort((a, b) => blocks[a].y - blocks[b].y);
  const earliest = blocks.map(() => Infinity);
  order.forEach((upper, rank) => {
    for (let next = rank + 1; next < order.length && blocks[order[next]].y < bottom(blocks[upper]); next++) {
      const lower = order[next];
      if (overlapDepth(blocks[upper], blocks[lower]) <= OVERLAP_TOLERANCE + NOISE) continue;
      const later = Math.max(upper, lower);
      earliest[later] = Math.min(earliest[later], upper, lower);
    }
  });
  return earliest.flatMap((other, block) => (other === Infinity ? [] : [{ code: "overlap", block, other }]));
}
