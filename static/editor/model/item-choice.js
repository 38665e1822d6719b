/** Which blocks "take every item like this one" makes, given what is highlighted and selected. */

/** @import { Block, Rect } from "../types.js" */
/** @import { Item, Run } from "./like-items.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Work } from "./work.js" */
import { area, holds, holdsMostOf } from "./geometry.js";
import { groupBy } from "./groups.js";
import { runAt } from "./like-items.js";
import { clash, forEachNearPair, isSameBox, liesIn } from "./nesting.js";
import { coreOf, Outline } from "./outline.js";

/**
 * @typedef {object} Choice
 * @property {Item[]} fresh Those that are to become blocks, in reading order.
 * @property {Block[]} unlabelled Those that are blocks already, and are to get the label.
 * @property {number} count With the block that they are like, unless others stay as they were.
 * @property {number} crossing How many are left out because they would overlap a block.
 * @property {string | null} label
 * @property {Block} [model] The block that they are like.
 * @property {Item} [refit] What that block is to become, where it was only a part of its item, or too loose.
 * @property {Item} own
 */

const ITEM = "item";
/** A wrapper that is so many times larger than an item is another thing. */
const MOST_GROWTH = 3;

/** @type {(work: Work, picker: Picker) => Choice | null} */
export function chooseItems(work, picker) {
  const outline = new Outline(work.surface);
  const { run, model } = subjectOf(outline, work, picker);
  if (!run) return null;
  const label = model?.label ?? work.labelNamed(ITEM)?.slug ?? null;
  const others = work.blocks.filter((block) => block !== model);
  const blockOn = takenBy(outline, others);
  // A picture labelled "media", or one in a card that is a block already, stands for the pictures and not the cards.
  const isNamedPart = model?.label && model.label !== ITEM;
  const meansPart = run.parts !== run.items && (isNamedPart || (blockOn(run.own) && (model || picker.isHeld)));
  const items = meansPart ? run.parts : run.items;
  const own = items.find(({ rect }) => holds(run.own.rect, rect)) ?? run.own;
  const rest = items.filter((item) => item !== own);
  const fitsAsItIs =
    !model ||
    ((meansPart || run.parts === run.items) && !rest.some(({ rect }) => clash(rect, model, false))) ||
    others.some((block) => clash(block, own.rect, work.nestedBlocks));
  const refit = fitsAsItIs ? undefined : own;
  const asked = model ? rest : items;
  const wanted = asked.filter((item) => !blockOn(item));
  const unlabelled = label ? asked.flatMap((item) => blockOn(item) ?? []).filter((block) => !block.label) : [];
  const fresh = placed(wanted, refit ? [...others, refit.rect] : work.blocks, work.nestedBlocks);
  fresh.sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x);
  const count = fresh.length + unlabelled.length + (model && wanted.length + unlabelled.length === rest.length ? 1 : 0);
  return { fresh, unlabelled, count, crossing: wanted.length - fresh.length, label, model, refit, own };
}

/**
 * The pointer strays after a block is made, so the selected one is meant unless it points at other items.
 * @type {(outline: Outline, work: Work, picker: Picker) => {run: Run | null, model?: Block}}
 */
function subjectOf(outline, { selected }, { block, current, isHeld }) {
  const ofBlock = (/** @type {Block} */ model) => ({ run: runAt(outline, model), model });
  if (block && (isHeld || !selected || !liesIn(selected, block))) return ofBlock(block);
  const run = current && !block ? runAt(outline, current.rect) : null;
  if (!selected || isHeld) return { run };
  const isOfSelected = (/** @type {Item} */ { rect }) => holdsMostOf(rect, selected) && area(selected) < 2 * area(rect);
  const isInSelected = current && run && liesIn(run.own.rect, selected) && !isOfSelected(run.own);
  const isElsewhere = current && run && !holds(current.rect, selected) && !run.items.some(isOfSelected);
  return isInSelected || isElsewhere ? { run } : ofBlock(selected);
}

/**
 * An item is a block already where one has its box, is drawn around it, or is on its wrapper.
 * @type {(outline: Outline, blocks: Block[]) => (item: Item) => Block | undefined}
 */
function takenBy(outline, blocks) {
  const byCore = groupBy(blocks, (block) => outline.under(block).map(coreOf)[0]);
  /** @type {(a: Rect, b: Rect) => boolean} */
  const areOfASize = (a, b) => area(a) < MOST_GROWTH * area(b) && area(b) < MOST_GROWTH * area(a);
  return ({ rect, branch }) => byCore.get(coreOf(branch))?.find((block) => areOfASize(block, rect));
}

/**
 * The items that clash with no block, nor with an earlier item.
 * @type {(items: Item[], blocks: Rect[], mayNest: boolean) => Item[]}
 */
function placed(items, blocks, mayNest) {
  const rects = [...blocks, ...items.map(({ rect }) => rect)];
  /** @type {number[][]} */
  const rivals = rects.map(() => []);
  forEachNearPair(rects, (one, other) => {
    const [earlier, later] = [Math.min(one, other), Math.max(one, other)];
    const [a, b] = [rects[earlier], rects[later]];
    if (isSameBox(a, b) || clash(a, b, mayNest && earlier < blocks.length)) rivals[later].push(earlier);
  });
  const stays = rects.map(() => true);
  for (let index = blocks.length; index < rects.length; index++) {
    stays[index] = !rivals[index].some((rival) => stays[rival]);
  }
  return items.filter((_, index) => stays[blocks.length + index]);
}
