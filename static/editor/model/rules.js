/** The rules for a segmentation. They and the server's are tested against one file of cases. */

/** @import { BlockState, PlainBlock, Problem } from "../types.js" */
import { bottom, coverage, hasArea, right } from "./geometry.js";
import { GREATEST_BLOCKS, misfit, ownGranularity } from "./granularity.js";
import { clash, forEachNearPair, isSameBox, levelsOf, parentsOf, TOP } from "./nesting.js";

/**
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {number} granularity
 * @property {string[] | null} [labels] The labels on offer, or null for any.
 * @property {boolean} [strictGranularity]
 * @property {number} [mostBlocks]
 * @property {boolean} [nested] Blocks may lie inside one another, and the granularity is that of the top-level ones.
 *
 * @typedef {{errors: Problem[], warnings: Problem[], coverage: number, parents: number[]}} Verdict
 */

const MOST_LEVELS = 12;
const LEAST_COVERAGE = 0.5;
const LEAST_SIDE = 8;
export const MOST_BLOCKS = 5000;
const NOISE = 1e-6;

/** @type {(blocks: PlainBlock[], rules: Rules) => Verdict} */
export function check(blocks, rules) {
  const count = blocks.length;
  const limit = rules.mostBlocks ?? MOST_BLOCKS;
  /** @type {Verdict} */
  const verdict = { errors: [], warnings: [], coverage: 0, parents: blocks.map(() => TOP) };
  if (count === 0) verdict.errors.push({ code: "no_blocks" });
  if (count > limit) verdict.errors.push({ code: "too_many_blocks", values: { count, most: limit } });
  if (count === 0 || count > limit) return verdict;
  if (rules.nested) verdict.parents = parentsOf(blocks);
  const levels = levelsOf(verdict.parents);
  const [top, most] = [blocks.filter((_, index) => levels[index] === 1), GREATEST_BLOCKS[rules.granularity]];
  if (top.length > most) {
    const wording = rules.nested ? "too_many_top_blocks" : undefined;
    verdict.errors.push({ code: "too_many_blocks", wording, values: { count: top.length, most } });
  }
  blocks.forEach((block, index) => {
    verdict.errors.push(...blockErrors(block, index, levels[index], rules));
    verdict.warnings.push(...blockWarnings(block, index, levels[index], rules));
  });
  verdict.errors.push(...overlaps(blocks, rules.nested ?? false));
  verdict.coverage = coverage(top, rules);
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

/** @type {(block: PlainBlock, index: number, level: number, rules: Rules) => Generator<Problem>} */
function* blockErrors(block, index, level, rules) {
  if (!hasArea(block)) {
    yield { code: "zero_area", block: index };
  } else if (Math.min(block.x, block.y, rules.width - right(block), rules.height - bottom(block)) < -NOISE) {
    yield { code: "off_page", block: index };
  } else if (rules.strictGranularity && level === 1 && ownGranularity(block, rules) < rules.granularity - 1) {
    yield { code: "too_small", block: index, values: { granularity: rules.granularity } };
  } else if (level === MOST_LEVELS + 1) {
    yield { code: "too_deep", block: index, values: { most: MOST_LEVELS } };
  }
  if (typeof block.label === "string" && rules.labels && !rules.labels.includes(block.label)) {
    yield { code: "unknown_label", block: index, values: { label: block.label } };
  }
}

/** @type {(block: PlainBlock, index: number, level: number, rules: Rules) => Generator<Problem>} */
function* blockWarnings(block, index, level, rules) {
  if (typeof block.label !== "string") yield { code: "no_label", block: index };
  if (!hasArea(block)) return;
  const { granularity } = rules;
  const size = level === 1 && misfit(block, rules, granularity);
  if (size) yield { code: "granularity_mismatch", wording: size, block: index, values: { granularity } };
  else if (Math.min(block.width, block.height) < LEAST_SIDE) yield { code: "sliver", block: index };
}

/**
 * One error for each block that overlaps an earlier one.
 * @type {(blocks: PlainBlock[], nested: boolean) => Problem[]}
 */
function overlaps(blocks, nested) {
  const earliest = blocks.map(() => Infinity);
  forEachNearPair(blocks, (one, other) => {
    const later = Math.max(one, other);
    if (clash(blocks[one], blocks[other], nested)) earliest[later] = Math.min(earliest[later], one, other);
  });
  return earliest.flatMap((other, block) => {
    if (other === Infinity) return [];
    const wording = isSameBox(blocks[block], blocks[other]) ? "same_box" : "crossing";
    return [{ code: "overlap", wording: nested ? wording : undefined, block, other }];
  });
}
