/** @import { Block, Rect, Texts } from "./types.js" */
/** @import { Picker } from "./model/picker.js" */
/** @import { Work } from "./model/work.js" */
/** @import { View } from "./view.js" */
import {
  area,
  bounding,
  centre,
  hasArea,
  onPage,
  overlapDepth,
  pushedOnPage,
  shared,
  trimmed,
} from "./model/geometry.js";
import { GREATEST_BLOCKS } from "./model/granularity.js";
import { chooseItems } from "./model/item-choice.js";
import { isSameBox, liesIn, outlineOrder } from "./model/nesting.js";
import { Signal } from "./model/signal.js";

/** @typedef {"add" | "draw" | "merge" | "cut" | "delete" | "inspect"} Tool */

/** A block that shows less than this has no room for a new rectangle. */
const LEAST_ROOM_PX = 32;

/** What a person can do to the blocks, by whichever input. */
export class Actions {
  /** @type {Tool} */
  tool = "add";
  /** The first of the two blocks of a merge or a cut. */
  firstId = 0;
  toolChanged = new Signal();
  inspected = new Signal();

  /**
   * @param {{work: Work, picker: Picker, view: View, texts: Texts}} parts
   * @param {{announce: (text: string) => void, show: (text: string, kind?: "info" | "error") => void}} notices
   * @param {boolean} fixedGranularity
   */
  constructor({ work, picker, view, texts }, notices, fixedGranularity) {
    this.fixedGranularity = fixedGranularity;
    this.work = work;
    this.picker = picker;
    this.view = view;
    this.texts = texts;
    this.notices = notices;
  }

  /** The block that an action is meant for: the highlighted one, else the selected one. */
  get target() {
    return this.picker.block ?? this.work.selected;
  }

  /** @type {(tool: Tool, first?: Block) => void} */
  useTool(tool, first) {
    this.tool = tool;
    this.picker.isAdding = tool === "add";
    this.firstId = first?.id ?? 0;
    this.toolChanged.emit();
  }

  /**
   * A double click deletes once: its second click would hit the block around the deleted one, or the next row.
   * @param {number} clicks How many came in a row.
   */
  ignoresClick(clicks = 1) {
    return clicks > 1 && this.tool === "delete";
  }

  /** What a click does, or Enter. */
  activate() {
    const { block, current } = this.picker;
    if (!block) {
      if (current && this.tool === "add") this.add(current.rect, null, current.element);
      else if (this.tool === "add" || this.tool === "draw") this.work.select(undefined);
    } else {
      this.#useToolOn(block);
    }
  }

  /**
   * What a click on a block's row of the tree does.
   * @param {Block} block
   */
  chooseBlock(block) {
    this.goToBlock(block);
    this.#useToolOn(block);
  }

  /** @param {Block} block */
  #useToolOn(block) {
    if (this.tool === "delete") {
      this.remove();
    } else if (this.tool === "merge" || this.tool === "cut") {
      this.#pair(block);
    } else {
      this.work.select(block);
      if (this.tool === "inspect") this.inspected.emit();
    }
  }

  /** @type {(rect: Rect, label: string | null, element?: unknown) => void} */
  add(rect, label, element) {
    const before = this.work.blocks.length;
    const twin = this.work.nestedBlocks && this.work.blocks.find((block) => isSameBox(block, rect));
    if (twin && !label) return this.goToBlock(twin);
    const block = this.work.add(rect, label, element);
    this.#report("added", block);
    this.#reportSwallowed(before + 1);
  }

  /** Makes a block of every item like the highlighted or the selected one. */
  takeLikeItems() {
    const { work, picker, texts, notices } = this;
    if (!work.surface.childrenOf(null).length) return notices.show(texts("items_no_layout"));
    if (!picker.current && !work.selected) return notices.show(texts("items_no_subject"));
    const choice = chooseItems(work, picker);
    // Where blocks do not nest, pointing at a card in a block means the block.
    if (!choice) return notices.show(texts(picker.block && !work.nestedBlocks ? "items_none_in_block" : "items_none"));
    const { fresh, unlabelled, count, crossing } = choice;
    const leftOut = crossing ? [texts(work.nestedBlocks ? "items_crossing" : "items_overlapping", { crossing })] : [];
    if (!fresh.length && !unlabelled.length) return notices.show(leftOut[0] ?? texts("items_all_taken"));
    if (work.blocks.length + fresh.length > work.mostBlocks) {
      return notices.show(texts("items_too_many", { count: fresh.length, most: work.mostBlocks }), "error");
    }
    work.addItems(choice);
    if (work.selected) picker.showBlock(work.selected);
    const remedies = this.#remediesForCount();
    const sentences = [texts("items_taken", { count }), ...leftOut, ...remedies];
    notices.show(sentences.join(" "), remedies.length ? "error" : "info");
  }

  /** What to say and do where the blocks are more than the granularity allows. */
  #remediesForCount() {
    const { work, texts } = this;
    const [count, { granularity }] = [work.topLevel.length, work];
    if (count <= GREATEST_BLOCKS[granularity]) return [];
    const allowing = GREATEST_BLOCKS.findLastIndex((most) => most >= count);
    return [
      texts("items_over_limit", { granularity, most: GREATEST_BLOCKS[granularity], count }),
      texts(work.nestedBlocks ? "items_enclose" : "items_undo"),
      ...(this.fixedGranularity ? [] : [texts("items_lower", { granularity: allowing })]),
    ];
  }

  /**
   * Labels the highlighted block, or adds the highlighted element with the label.
   * @param {string} slug
   */
  label(slug) {
    const { current, block } = this.picker;
    const { target } = this;
    if (current && !block && this.tool === "add") {
      this.add(current.rect, slug, current.element);
    } else if (target) {
      this.work.relabel(target, slug);
      this.work.select(target);
      this.#report("labelled", { ...target, label: slug });
    } else {
      this.notices.show(this.texts("nothing_to_label"));
    }
  }

  remove() {
    const { target } = this;
    if (!target) return;
    this.notices.announce(this.texts("deleted", { block: this.work.blocks.indexOf(target) + 1 }));
    this.work.remove(target);
  }

  /**
   * Goes to a step of the breadcrumb. Where the highlight is on the selected block, the block goes along.
   * @param {number} index
   */
  goToStep(index) {
    const { block, steps } = this.picker;
    const step = steps[index];
    if (!step) return;
    if (index === this.picker.index) {
      this.activate();
    } else if (this.work.nestedBlocks && this.work.find(step.blockId) && step.blockId !== block?.id) {
      this.picker.choose(index, false);
      this.activate();
    } else if (block && block === this.work.selected) {
      const before = this.work.blocks.length;
      this.work.refit(block, step.rect, step.element);
      this.#reportSwallowed(before);
    } else {
      this.picker.choose(index, false);
    }
  }

  /** @param {Block} block */
  goToBlock(block) {
    this.work.select(block);
    this.view.reveal(block);
    this.#report("selected", block);
  }

  /** @param {number} direction */
  goToNextBlock(direction) {
    const { selected, verdict } = this.work;
    const blocks = outlineOrder(verdict.parents).map((index) => this.work.blocks[index]);
    const index = selected ? blocks.indexOf(selected) + direction : Math.min(direction, 0);
    const block = blocks.at(index % blocks.length);
    if (block) this.goToBlock(block);
  }

  /** Adds a rectangle in the middle of the view, or of the selected block, to be moved and resized with keys. */
  addRectangle() {
    const { surface, selected, nestedBlocks } = this.work;
    const view = onPage(surface.viewport(), surface.size());
    const part = nestedBlocks && selected ? shared(selected, view) : view;
    const seen = Math.min(part.width, part.height) >= LEAST_ROOM_PX ? part : view;
    const { x, y } = centre(seen);
    const rect = { x: x - seen.width / 8, y: y - seen.height / 8, width: seen.width / 4, height: seen.height / 4 };
    this.add(onPage(rect, this.work.surface.size()), null);
  }

  /** @type {(dx: number, dy: number, resize: boolean) => void} */
  nudge(dx, dy, resize) {
    const block = this.work.selected;
    if (!block) return;
    const page = this.work.surface.size();
    const rect = resize
      ? onPage({ ...block, width: block.width + dx, height: block.height + dy }, page)
      : pushedOnPage({ ...block, x: block.x + dx, y: block.y + dy }, page);
    if (hasArea(rect)) this.work.reshape(block, rect, `nudge ${block.id}`);
    this.picker.showBlock({ ...block, ...(hasArea(rect) ? rect : {}) });
  }

  /** @type {(first: Block, second: Block) => void} */
  merge(first, second) {
    const before = this.work.blocks.length;
    const rect = bounding(first, second);
    if (this.#areNested(first, second)) return this.notices.show(this.texts("merge_nested"));
    if (this.work.nestedBlocks && this.work.wouldCross(rect, [first, second])) {
      return this.notices.show(this.texts("merge_crossing"));
    }
    const block = this.work.add(rect, first.label ?? second.label, undefined, [first, second]);
    this.#report("merged", block);
    this.#reportSwallowed(before - 1);
  }

  /** @type {(kept: Block, other: Block) => void} */
  cut(kept, other) {
    const rest = trimmed(other, kept);
    if (overlapDepth(kept, other) <= 0) {
      this.notices.show(this.texts("cut_apart"));
    } else if (this.#areNested(kept, other)) {
      this.notices.show(this.texts("cut_nested"));
    } else if (!rest) {
      this.notices.show(this.texts("cut_covered"));
    } else {
      this.#trim(other, rest);
    }
  }

  /**
   * How to end an overlap. A block that only sticks out of a larger one keeps the part inside, and not the sliver.
   * @type {(block: Block, other: Block) => {trims: Block, apply: () => void}}
   */
  remedyFor(block, other) {
    const [inner, outer] = area(block) <= area(other) ? [block, other] : [other, block];
    const part = shared(inner, outer);
    const sticksOut = this.work.nestedBlocks && area(part) >= area(inner) / 2 && liesIn(part, outer);
    if (sticksOut) return { trims: inner, apply: () => this.#trim(inner, part) };
    return { trims: block, apply: () => this.cut(other, block) };
  }

  /** @type {(block: Block, rest: Rect) => void} */
  #trim(block, rest) {
    this.work.trim(block, rest);
    this.work.select(block);
    this.#report("trimmed", { ...block, ...rest });
  }

  /** @type {(a: Block, b: Block) => boolean} */
  #areNested(a, b) {
    return this.work.nestedBlocks && (liesIn(a, b) || liesIn(b, a));
  }

  cancel() {
    if (this.tool !== "add") return this.useTool("add");
    this.work.select(undefined);
    this.picker.clear();
  }

  /** @param {Block} block */
  #pair(block) {
    const first = this.work.find(this.firstId);
    if (!first || first === block) {
      this.work.select(block);
      return this.useTool(this.tool, first ? undefined : block);
    }
    if (this.tool === "merge") this.merge(first, block);
    else this.cut(first, block);
    this.useTool("add");
  }

  /** @type {(key: string, block: Block) => void} */
  #report(key, block) {
    this.picker.showBlock(block);
    const number = this.work.blocks.findIndex(({ id }) => id === block.id) + 1;
    const label = this.work.labelNamed(block.label)?.name ?? block.label ?? this.texts("no_label");
    const parent = this.work.verdict.parents[number - 1] + 1;
    const place = parent ? ` ${this.texts("inside", { block: parent })}` : "";
    this.notices.announce(this.texts(key, { block: number, label }) + place);
  }

  /** @param {number} expected The count of blocks, had none been inside the new one. */
  #reportSwallowed(expected) {
    const count = expected - this.work.blocks.length;
    if (count > 0) this.notices.show(this.texts("swallowed", { count }));
  }
}
