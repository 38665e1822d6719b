/** @import { Block, Rect } from "../types.js" */
/** @import { Verdict } from "../model/rules.js" */
/** @import { Parts } from "../editor.js" */
import { outlineOrder } from "../model/nesting.js";
import { statesOf } from "../model/rules.js";
import { element, place } from "./dom.js";
import { icon } from "./icons.js";

const HANDLES = ["n", "e", "s", "w", "nw", "ne", "se", "sw"];
const TAG_SCREEN_PX = 24;
const TAG_SIZE = { width: 100, height: 19 };

/**
 * How many lines each block's tag goes down, so as not to hide the tags of those that it shares a corner with.
 * @type {(blocks: Block[], parents: number[]) => number[]}
 */
function tagLines(blocks, parents) {
  const lines = blocks.map(() => 0);
  for (const index of outlineOrder(parents)) {
    const [own, parent] = [blocks[index], blocks[parents[index]]];
    if (!parent || own.x - parent.x >= TAG_SIZE.width) continue;
    lines[index] = Math.max(0, lines[parents[index]] + 1 - Math.floor((own.y - parent.y) / TAG_SIZE.height));
  }
  return lines;
}

/** What is drawn on the page: the blocks, the highlight, and the selected block's handles. */
export class Overlay {
  /** @type {Map<number, {box: HTMLElement, look: string}>} */
  #drawn = new Map();
  #blocks = element("div", { class: "mob-blocks" });
  #name = element("span", { class: "mob-highlight-name" });
  #highlight = element("div", { class: "mob-highlight", hidden: "" }, this.#name);
  #selection = element(
    "div",
    { class: "mob-selection", hidden: "" },
    ...HANDLES.map((handle) => element("div", { class: "mob-handle", "data-handle": handle })),
  );
  #isPreviewing = false;
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    const layers = [this.#blocks, this.#highlight, this.#selection];
    parts.view.plane.append(element("div", { class: "mob-drawing", "aria-hidden": "true" }, ...layers));
    parts.work.changed.listen(() => this.#isPreviewing || this.preview(null));
    parts.actions.toolChanged.listen(() => this.preview(null));
    parts.picker.changed.listen(() => this.#isPreviewing || this.#drawPick());
    this.preview(null);
  }

  /**
   * Shows the blocks as they would be, and be judged, if a drag ended now. Null shows them as they are.
   * @param {Rect | null} rect
   * @param {Block} [dragged]
   */
  preview(rect, dragged) {
    const { work, root } = this.#parts;
    this.#isPreviewing = rect !== null;
    root.classList.toggle("mob-dragging", this.#isPreviewing);
    if (!rect) {
      this.#drawBlocks(work.blocks, work.verdict, work.selected);
      return this.#drawPick();
    }
    const moved = { id: -1, label: null, ...dragged, ...rect };
    const blocks = dragged
      ? work.reshaped(work.find(dragged.id) ?? dragged, rect)
      : [...work.blocks.filter((block) => !work.displaces(rect, block)), moved];
    this.#drawBlocks(blocks, work.judge(blocks), moved);
    this.#drawHighlight(rect, "", "drag");
  }

  /** @type {(blocks: Block[], verdict: Verdict, selected: Block | undefined) => void} */
  #drawBlocks(blocks, verdict, selected) {
    const { work, texts, actions } = this.#parts;
    const page = work.surface.size();
    const [states, lines] = [statesOf(blocks.length, verdict), tagLines(blocks, verdict.parents)];
    const stale = new Map(this.#drawn);
    blocks.forEach((block, index) => {
      const label = work.labelNamed(block.label);
      const name = label?.name ?? block.label ?? texts("no_label");
      const isFirst = block.id === actions.firstId;
      const look = [index, name, label?.colour, states[index], isFirst, block.x, block.y, block.width, block.height];
      const drawn = this.#drawn.get(block.id) ?? { box: element("div", { class: "mob-block" }), look: "" };
      const key = [...look, lines[index], page.width, page.height].join();
      stale.delete(block.id);
      if (drawn.look === key) return;
      if (!drawn.look) this.#blocks.append(drawn.box);
      this.#drawn.set(block.id, { box: drawn.box, look: key });
      drawn.box.dataset.state = states[index];
      drawn.box.classList.toggle("mob-first", isFirst);
      drawn.box.style.setProperty("--label", label?.colour ?? null);
      drawn.box.style.setProperty("--tag-line", String(lines[index]));
      drawn.box.replaceChildren(element("span", { class: "mob-tag" }, `${index + 1} ${name}`, icon(states[index])));
      place(drawn.box, block, page);
    });
    for (const [id, { box }] of stale) {
      box.remove();
      this.#drawn.delete(id);
    }
    this.#selection.hidden = !selected || !["add", "draw"].includes(actions.tool);
    if (selected) place(this.#selection, selected, page);
  }

  #drawPick() {
    const { picker, actions } = this.#parts;
    const { current, block } = picker;
    if (current && block) this.#drawHighlight(block, "", "block");
    else if (current && actions.tool === "add") this.#drawHighlight(current.rect, current.name, "element");
    else this.#highlight.hidden = true;
  }

  /** @type {(rect: Rect, name: string, kind: string) => void} */
  #drawHighlight(rect, name, kind) {
    const { surface, scale } = this.#parts.view;
    const roomAbove = (rect.y - surface.viewport().y) * scale;
    this.#name.style.top = `${roomAbove >= TAG_SCREEN_PX ? -TAG_SCREEN_PX : Math.max(0, -roomAbove) + 2}px`;
    this.#name.textContent = `${name}  ${rect.width} × ${rect.height}`.trim();
    this.#highlight.classList.toggle("mob-at-right", rect.x > surface.size().width * 0.75);
    this.#highlight.dataset.kind = kind;
    this.#highlight.hidden = false;
    place(this.#highlight, rect, surface.size());
  }
}
