/** @import { Block, EditorOptions, Label, PlainBlock, Rect } from "../types.js" */
import { holds, onPage, rectOnly, sameRect } from "./geometry.js";
import { suggestGranularity } from "./granularity.js";
import { check, statesOf } from "./rules.js";
import { Signal } from "./signal.js";

/** @typedef {{blocks: Block[], granularity: number, revises: number | null}} Version */

/** The segmentation being made: its blocks, its history, and what the rules say of it. */
export class Work {
  /** The person changed the blocks or the granularity. */
  edited = new Signal();
  /** Anything changed, also the selection, the labels or the page's flow. */
  changed = new Signal();
  /** The granularity of the sent work that these blocks revise. @type {number | null} */
  revises = null;
  /** @type {Version[]} */
  #past = [];
  /** @type {Version[]} */
  #future = [];
  /** The name of the run of edits, such as nudges, that is undone as one. */
  #run = "";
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
    this.granularity = granularity;
    this.blocks = this.#located(this.adopt(blocks));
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

  get suggestedGranularity() {
    return suggestGranularity(this.blocks, this.surface.size(), this.strictGranularity, this.granularity);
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
      mostBlocks: this.#options.mostBlocks,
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
    this.changed.emit();
  }

  /**
   * Adds a block in place of those inside it.
   * @param {Rect} rect
   * @param {string | null} label
   * @param {unknown} [element]
   */
  add(rect, label, element) {
    const anchor = this.surface.anchor?.(rect, element);
    const [block] = this.adopt([{ ...rect, label, anchor }]);
    this.#selectedId = block.id;
    this.commit({ blocks: [...this.blocks.filter((other) => !holds(rect, other)), block] });
    return block;
  }

  /**
   * Gives a block another element's box, in place of the blocks inside. Narrowing it again brings them back.
   * @param {Block} block
   * @param {Rect} rect
   * @param {unknown} element
   */
  refit(block, rect, element) {
    const run = `refit ${block.id}`;
    const before = this.#run === run ? this.#past[this.#past.length - 1].blocks : this.blocks;
    const refitted = { ...block, ...rect, anchor: this.surface.anchor?.(rect, element) };
    const kept = before.filter((other) => other.id === block.id || !holds(rect, other));
    this.commit({ blocks: kept.map((other) => (other.id === block.id ? refitted : other)) }, run);
  }

  /** @type {(block: Block, rect: Rect, run?: string) => void} */
  reshape(block, rect, run) {
    if (sameRect(block, rect)) return;
    const anchor = this.surface.anchor?.(rect);
    this.#replace({ ...block, ...rectOnly(rect), anchor }, run);
  }

  /** @type {(block: Block, label: string | null) => void} */
  relabel(block, label) {
    if (block.label !== label) this.#replace({ ...block, label });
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
    this.blocks = this.#located(this.blocks);
    this.#settle();
  }

  /** @returns {Version} */
  get #version() {
    return { blocks: this.blocks, granularity: this.granularity, revises: this.revises };
  }

  /** @type {(block: Block, run?: string) => void} */
  #replace(block, run) {
    this.commit({ blocks: this.blocks.map((other) => (other.id === block.id ? block : other)) }, run);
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
    return blocks.map((block) => {
      const rect = block.anchor === undefined || block.anchor === null ? null : this.surface.locate?.(block.anchor);
      return rect ? { ...block, ...onPage(rect, this.surface.size()) } : block;
    });
  }

  #settle() {
    this.verdict = this.judge(this.blocks);
    this.states = statesOf(this.blocks.length, this.verdict);
    this.changed.emit();
  }
}
