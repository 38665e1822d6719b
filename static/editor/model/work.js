/** @import { Block, EditorOptions, Label, PlainBlock, Rect } from "../types.js" */
import { hasArea, holds, onPage, rectOnly, sameRect, shared } from "./geometry.js";
import { suggestGranularity } from "./granularity.js";
import { clash, isSameBox, keptNested, liesIn, TOP } from "./nesting.js";
import { check, MOST_BLOCKS, statesOf } from "./rules.js";
import { Signal } from "./signal.js";

/** @typedef {{blocks: Block[], granularity: number, revises: number | null}} Version */

/** The segmentation being made: its blocks, its history, and what the rules say of it. */
export class Work {
  /** The person changed the blocks or the granularity. */
  edited = new Signal();
  /** Anything changed, also the selection, the labels or the page's flow. */
  changed = new Signal();
  /** The person selected a block, or none. */
  chosen = new Signal();
  /** The granularity of the sent work that these blocks revise. @type {number | null} */
  revises = null;
  /** @type {Version[]} */
  #past = [];
  /** @type {Version[]} */
  #future = [];
  /** The name of the run of edits, such as nudges, that is undone as one. */
  #run = "";
  /** A block and those inside it, as they were when a run began to move it. @type {[Block, ...Block[]] | null} */
  #carried = null;
  #lastId = 0;
  #selectedId = 0;
  #options;

  /**
   * @param {EditorOptions} options
   * @param {PlainBlock[]} blocks
   * @param {number} granularity
   */
  constructor(options, blocks, granularity) {
    this.#options = options;
    this.surface = options.surface;
    this.labels = options.labels;
    this.strictGranularity = options.strictGranularity ?? false;
    this.nestedBlocks = options.nestedBlocks ?? false;
    this.granularity = granularity;
    this.blocks = this.#located(this.adopt(blocks));
    if (options.undoesToEmpty) this.#past.push({ ...this.#version, blocks: [] });
    this.verdict = this.judge(this.blocks);
    this.states = statesOf(this.blocks.length, this.verdict);
  }

  get selected() {
    return this.find(this.#selectedId);
  }

  /** @returns {PlainBlock[]} */
  get plainBlocks() {
    return this.blocks.map((block) => ({ ...rectOnly(block), label: block.label, anchor: block.anchor }));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The blocks that the granularity counts. */
  get topLevel() {
    return this.blocks.filter((_, index) => this.verdict.parents[index] === TOP);
  }

  get mostBlocks() {
    return this.#options.mostBlocks ?? MOST_BLOCKS;
  }

  get suggestedGranularity() {
    return suggestGranularity(this.topLevel, this.surface.size(), this.strictGranularity, this.granularity);
  }

  /** @param {number | undefined} id */
  find(id) {
    return this.blocks.find((block) => block.id === id);
  }

  /** @param {string | null} slug */
  labelNamed(slug) {
    return this.labels.find((label) => label.slug === slug);
  }

  /** @param {PlainBlock[]} blocks */
  judge(blocks) {
    return check(blocks, {
      ...this.surface.size(),
      granularity: this.granularity,
      labels: this.labels.map((label) => label.slug),
      strictGranularity: this.strictGranularity,
      mostBlocks: this.mostBlocks,
      nested: this.nestedBlocks,
    });
  }

  /** @type {(blocks: PlainBlock[]) => Block[]} */
  adopt(blocks) {
    return blocks.map((block) => ({
      ...rectOnly(block),
      id: ++this.#lastId,
      label: block.label ?? null,
      anchor: block.anchor,
    }));
  }

  /** @param {Block | undefined} block */
  select(block) {
    this.#selectedId = block?.id ?? 0;
    this.chosen.emit();
    this.changed.emit();
  }

  /**
   * Whether a new block takes an old one's place: that of any inside it, or where blocks nest, of the same box.
   * @type {(rect: Rect, old: Rect) => boolean}
   */
  displaces(rect, old) {
    return this.nestedBlocks ? isSameBox(rect, old) : holds(rect, old);
  }

  /**
   * @param {Rect} rect
   * @param {string | null} label
   * @param {unknown} [element]
   * @param {Block[]} [merged] Further blocks that it replaces.
   */
  add(rect, label, element, merged = []) {
    const anchor = this.surface.anchor?.(rect, element);
    const [block] = this.adopt([{ ...rect, label, anchor }]);
    this.#selectedId = block.id;
    const kept = this.blocks.filter((other) => !this.displaces(rect, other) && !merged.includes(other));
    this.commit({ blocks: [...kept, block] });
    return block;
  }

  /**
   * Adds like items as one edit. The block that they are like gets their label, and is selected.
   * @param {import("./item-choice.js").Choice} choice
   */
  addItems({ fresh, unlabelled, label, model, refit, own }) {
    /** @type {(item: {rect: Rect, element?: unknown}) => PlainBlock} */
    const blockOf = ({ rect, element }) => ({ ...rect, label, anchor: this.surface.anchor?.(rect, element) });
    const added = this.adopt(fresh.map(blockOf));
    const change = refit ? blockOf(refit) : {};
    const kept = this.blocks.map((block) => {
      if (block === model) return { ...block, ...change, label };
      return unlabelled.includes(block) ? { ...block, label } : block;
    });
    this.#selectedId = (model ?? added[fresh.indexOf(own)])?.id ?? 0;
    this.commit({ blocks: [...kept, ...added] });
  }

  /**
   * Gives a block another element's box, in place of those that it displaces. Narrowing it again brings them back.
   * @param {Block} block
   * @param {Rect} rect
   * @param {unknown} element
   */
  refit(block, rect, element) {
    const run = `refit ${block.id}`;
    const before = this.#run === run ? this.#past[this.#past.length - 1].blocks : this.blocks;
    const refitted = { ...block, ...rect, anchor: this.surface.anchor?.(rect, element) };
    const kept = before.filter((other) => other.id === block.id || !this.displaces(rect, other));
    this.commit({ blocks: kept.map((other) => (other.id === block.id ? refitted : other)) }, run);
  }

  /**
   * The blocks, were one to get another box. One that only moves takes along those inside it.
   * @param {Block} block
   * @param {Rect} rect
   * @param {Block[]} [group] The block and those inside it, before it moved.
   */
  reshaped(block, rect, [from, ...inside] = this.#groupOf(block)) {
    const isMove = rect.width === from.width && rect.height === from.height;
    const [dx, dy] = isMove ? [rect.x - from.x, rect.y - from.y] : [0, 0];
    const moved = new Map(inside.map((inner) => [inner.id, { ...inner, x: inner.x + dx, y: inner.y + dy }]));
    moved.set(block.id, { ...block, ...rectOnly(rect) });
    return this.blocks.map((other) => moved.get(other.id) ?? other);
  }

  /** @type {(block: Block, rect: Rect, run?: string) => void} */
  reshape(block, rect, run) {
    if (sameRect(block, rect)) return;
    // A block that is nudged across others must not pick them up on its way.
    const group = (run && run === this.#run && this.#carried) || this.#groupOf(block);
    this.#commitBoxes(this.reshaped(block, rect, group), run);
    this.#carried = group;
  }

  /**
   * Gives a block a part of its box. Those inside it that would cross its new edge are trimmed too.
   * @type {(block: Block, rect: Rect) => void}
   */
  trim(block, rect) {
    const [, ...inside] = this.#groupOf(block);
    const parts = this.blocks.map((other) => {
      if (other.id === block.id) return { ...other, ...rect };
      const part = shared(other, rect);
      return inside.includes(other) && hasArea(part) && !liesIn(other, rect) ? { ...other, ...part } : other;
    });
    this.#commitBoxes(keptNested(this.blocks, parts));
  }

  /**
   * Whether a box would cross a block that stays.
   * @type {(rect: Rect, gone: Block[]) => boolean}
   */
  wouldCross(rect, gone) {
    return this.blocks.some((block) => !gone.includes(block) && clash(rect, block, true));
  }

  /** @type {(block: Block, label: string | null) => void} */
  relabel(block, label) {
    if (block.label === label) return;
    this.commit({ blocks: this.blocks.map((other) => (other.id === block.id ? { ...block, label } : other)) });
  }

  /** @param {Block} block */
  remove(block) {
    this.commit({ blocks: this.blocks.filter((other) => other.id !== block.id) });
  }

  /** @param {Label[]} labels */
  setLabels(labels) {
    this.labels = labels;
    this.#settle();
  }

  /**
   * @param {Partial<Version>} change
   * @param {string} [run] Edits in a row with the same name are undone together.
   */
  commit(change, run = "") {
    if (!run || run !== this.#run) this.#past.push(this.#version);
    this.#run = run;
    this.#future = [];
    Object.assign(this, change);
    this.#settle();
    this.edited.emit();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {number | null} level What the blocks revise from now on, also after an undo. */
  rebase(level) {
    for (const version of [this, ...this.#past, ...this.#future]) version.revises = level;
  }

  /** Moves the blocks to where their elements are now. */
  follow() {
    this.#carried = null;
    this.blocks = this.#located(this.blocks);
    this.#settle();
  }

  /** @returns {Version} */
  get #version() {
    return { blocks: this.blocks, granularity: this.granularity, revises: this.revises };
  }

  /** @type {(block: Block) => [Block, ...Block[]]} */
  #groupOf(block) {
    return [block, ...(this.nestedBlocks ? this.blocks.filter((other) => liesIn(other, block)) : [])];
  }

  /**
   * Takes the same blocks in new boxes, and anchors each that has changed anew.
   * @type {(blocks: Block[], run?: string) => void}
   */
  #commitBoxes(blocks, run) {
    const anchored = blocks.map((block, index) => {
      const old = this.blocks[index];
      return sameRect(block, old) ? old : { ...block, anchor: this.surface.anchor?.(rectOnly(block)) };
    });
    this.commit({ blocks: anchored }, run);
  }

  /** @type {(from: Version[], to: Version[]) => void} */
  #travel(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.#version);
    this.#run = "";
    Object.assign(this, version);
    this.follow();
    this.edited.emit();
  }

  /** @type {(blocks: Block[]) => Block[]} */
  #located(blocks) {
    const located = blocks.map((block) => {
      const rect = block.anchor === undefined || block.anchor === null ? null : this.surface.locate?.(block.anchor);
      return rect ? { ...block, ...onPage(rect, this.surface.size()) } : block;
    });
    return this.nestedBlocks ? keptNested(blocks, located) : located;
  }

  #settle() {
    this.verdict = this.judge(this.blocks);
    this.states = statesOf(this.blocks.length, this.verdict);
    this.changed.emit();
  }
}
