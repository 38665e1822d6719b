/** @import { Block, Point } from "../types.js" */
/** @import { Step } from "./element-tree.js" */
/** @import { Work } from "./work.js" */
import { childSteps, lineage, neighbour, stepsAt } from "./element-tree.js";
import { area, centre, clamp, holdsPoint, rectOnly, sameRect } from "./geometry.js";
import { Hold } from "./hold.js";
import { Signal } from "./signal.js";

/** What is highlighted: one of the steps from the smallest element under the pointer to the whole page. */
export class Picker {
  changed = new Signal();
  /** @type {Step[]} */
  steps = [];
  index = 0;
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
    if (this.current && this.#hold?.lastsAt(point, this.current.rect, this.#work.surface.viewport())) return;
    const under = this.#work.blocks.filter((block) => holdsPoint(block, point));
    this.#showAt(point, under.sort((a, b) => area(a) - area(b))[0]);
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
    this.show(this.#marked(steps), 0);
  }

  /** @type {(point: Point, block: Block | undefined) => void} */
  #showAt(point, block) {
    const steps = this.#marked(stepsAt(this.#work.surface, point));
    let index = 0;
    if (block) {
      index = steps.findIndex((step) => sameRect(step.rect, block));
      if (index < 0) {
        index = steps.filter((step) => area(step.rect) < area(block)).length;
        steps.splice(index, 0, { rect: rectOnly(block), name: "" });
      }
      steps[index].blockId = block.id;
    }
    this.#hold = null;
    this.#point = point;
    this.show(steps, index);
  }

  /** @type {(steps: Step[]) => Step[]} */
  #marked(steps) {
    const { blocks } = this.#work;
    return steps.map((step) => ({ ...step, blockId: blocks.find((block) => sameRect(block, step.rect))?.id }));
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
