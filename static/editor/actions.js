/** @import { Block, Rect, Texts } from "./types.js" */
/** @import { Picker } from "./model/picker.js" */
/** @import { Work } from "./model/work.js" */
/** @import { View } from "./view.js" */
import { bounding, centre, hasArea, onPage, overlapDepth, pushedOnPage, trimmed } from "./model/geometry.js";
import { Signal } from "./model/signal.js";

/** @typedef {"add" | "draw" | "merge" | "cut" | "delete" | "inspect"} Tool */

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
   * @param {{announce: (text: string) => void, show: (text: string) => void}} notices
   */
  constructor({ work, picker, view, texts }, notices) {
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
    this.firstId = first?.id ?? 0;
    this.toolChanged.emit();
  }

  /** What a click does, or Enter. */
  activate() {
    const { block, current } = this.picker;
    if (!block) {
      if (current && this.tool === "add") this.add(current.rect, null, current.element);
      else if (this.tool === "add" || this.tool === "draw") this.work.select(undefined);
    } else if (this.tool === "delete") {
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
    const block = this.work.add(rect, label, element);
    this.#report("added", block);
    this.#reportSwallowed(before + 1);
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
    const { blocks, selected } = this.work;
    const index = selected ? blocks.indexOf(selected) + direction : Math.min(direction, 0);
    const block = blocks.at(index % blocks.length);
    if (block) this.goToBlock(block);
  }

  /** Adds a rectangle in the middle of the view, to be moved and resized with keys. */
  addRectangle() {
    const seen = onPage(this.work.surface.viewport(), this.work.surface.size());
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
    const block = this.work.add(bounding(first, second), first.label ?? second.label);
    this.#report("merged", block);
    this.#reportSwallowed(before - 1);
  }

  /** @type {(kept: Block, other: Block) => void} */
  cut(kept, other) {
    const rest = trimmed(other, kept);
    if (overlapDepth(kept, other) <= 0) {
      this.notices.show(this.texts("cut_apart"));
    } else if (!rest) {
      this.notices.show(this.texts("cut_covered"));
    } else {
      this.work.reshape(other, rest);
      this.work.select(other);
      this.#report("trimmed", { ...other, ...rest });
    }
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
    this.notices.announce(this.texts(key, { block: number, label }));
  }

  /** @param {number} expected The count of blocks, had none been inside the new one. */
  #reportSwallowed(expected) {
    const count = expected - this.work.blocks.length;
    if (count > 0) this.notices.show(this.texts("swallowed", { count }));
  }
}
