/** @import { Block, Point } from "../types.js" */
/** @import { Step } from "./element-tree.js" */
/** @import { Work } from "./work.js" */
import { childSteps, lineage, neighbour, stepsAt } from "./element-tree.js";
import { area, centre, clamp, holds, holdsPoint, rectOnly, sameRect } from "./geometry.js";
import { Hold } from "./hold.js";
import { isSameBox, liesIn } from "./nesting.js";
import { Signal } from "./signal.js";

/** How far the pointer goes from where a block was made or selected, before it means something inside the block. */
const STRAY_PX = 12;

/** What is highlighted: one of the steps from the smallest element under the pointer to the whole page. */
export class Picker {
  changed = new Signal();
  /** @type {Step[]} */
  steps = [];
  index = 0;
  /** Whether the tool in hand adds elements, so that the highlight may go inside a block. */
  isAdding = true;
  /** Where the pointer was at the last edit or selection, until it has strayed. @type {Point | null} */
  #settledAt = null;
  /** @type {Hold | null} */
  #hold = null;
  /** @type {Point | null} */
  #point = null;
  /** Where the pointer last was. @type {Point | null} */
  #pointer = null;
  #work;

  /** @param {Work} work */
  constructor(work) {
    this.#work = work;
    const settle = () => (this.#settledAt = this.#pointer);
    work.edited.listen(settle);
    work.chosen.listen(settle);
  }

  /** @returns {Step | undefined} */
  get current() {
    return this.steps[this.index];
  }

  /** The highlighted block, where the highlight is on one. */
  get block() {
    return this.#work.find(this.current?.blockId);
  }

  get isHeld() {
    return this.#hold !== null;
  }

  /** @param {Point} point */
  hover(point) {
    this.#pointer = point;
    const settled = this.#settledAt;
    if (settled && Math.hypot(point.x - settled.x, point.y - settled.y) > STRAY_PX) this.#settledAt = null;
    if (this.current && this.#hold?.lastsAt(point, this.current.rect, this.#work.surface.viewport())) return;
    const under = this.#work.blocks.filter((block) => holdsPoint(block, point));
    const [block] = under.sort((a, b) => area(a) - area(b));
    this.#showAt(point, block, block && this.#isOpen(block));
  }

  /**
   * Whether pointing at a block means the elements in it. That holds in the selected block and in those around it, so
   * one click selects any other block, and the next adds one inside.
   * @param {Block} block
   */
  #isOpen(block) {
    const { selected, nestedBlocks } = this.#work;
    if (!nestedBlocks || !this.isAdding || !selected) return false;
    return block === selected ? !this.#settledAt : liesIn(selected, block);
  }

  /** @param {Block} block */
  showBlock(block) {
    this.#showAt(this.#point && holdsPoint(block, this.#point) ? this.#point : centre(block), block);
  }

  clear() {
    this.#hold = null;
    this.show([], 0);
  }

  /** @type {(index: number, byPointer?: boolean) => void} */
  choose(index, byPointer = true) {
    if (!this.current) return;
    this.#hold = new Hold(byPointer, byPointer ? this.#pointer : null);
    this.show(this.steps, clamp(index, 0, this.steps.length - 1));
  }

  /** Narrows, and from the narrowest step goes on to its first child. */
  descend() {
    if (this.index > 0) this.choose(this.index - 1);
    else this.#goTo(childSteps(this.#work.surface, this.#element)[0]);
  }

  /** @param {number} direction */
  sideways(direction) {
    if (this.#element === null) this.descend();
    else this.#goTo(neighbour(this.#work.surface, this.#element, direction));
  }

  get #element() {
    return this.steps.slice(this.index).find((step) => step.element !== undefined)?.element ?? null;
  }

  /** @param {Step | undefined} target */
  #goTo(target) {
    if (!target) return;
    const steps = lineage(this.#work.surface, target.element);
    this.#hold = new Hold(true, null);
    this.#point = null;
    const around = this.#work.blocks.filter((block) => holds(block, target.rect));
    this.show(this.#withBlocks(steps, this.#work.nestedBlocks ? around : []), 0);
  }

  /** @type {(point: Point, block: Block | undefined, isOpen?: boolean) => void} */
  #showAt(point, block, isOpen = false) {
    const { blocks, nestedBlocks, surface } = this.#work;
    const others = nestedBlocks ? blocks.filter((other) => other.id !== block?.id && holdsPoint(other, point)) : [];
    const steps = this.#withBlocks(stepsAt(surface, point), block ? [...others, block] : others);
    const isInside = block && isOpen && liesIn(steps[0].rect, block);
    const index = block && !isInside ? steps.findIndex((step) => step.blockId === block.id) : 0;
    this.#hold = null;
    this.#point = point;
    this.show(steps, index);
  }

  /**
   * Marks the steps that are blocks, and gives a step to each of `wanted` that has none.
   * @type {(elements: Step[], wanted: Block[]) => Step[]}
   */
  #withBlocks(elements, wanted) {
    const { blocks, nestedBlocks } = this.#work;
    const isSame = nestedBlocks ? isSameBox : sameRect;
    /** @type {Step[]} */
    const steps = elements.map((step) => ({ ...step, blockId: blocks.find((block) => isSame(block, step.rect))?.id }));
    for (const block of wanted) {
      const own = steps.find((step) => isSame(step.rect, block));
      const smaller = steps.filter((step) => area(step.rect) < area(block));
      if (own) own.blockId = block.id;
      else steps.splice(smaller.length, 0, { rect: rectOnly(block), name: "", blockId: block.id });
    }
    return steps;
  }

  /** @type {(steps: Step[], index: number) => void} */
  show(steps, index) {
    const isSame = (/** @type {Step} */ step, /** @type {number} */ at) =>
      sameRect(step.rect, this.steps[at].rect) && step.blockId === this.steps[at].blockId;
    const unchanged = index === this.index && steps.length === this.steps.length && steps.every(isSame);
    this.steps = steps;
    this.index = index;
    if (!unchanged) this.changed.emit();
  }
}
