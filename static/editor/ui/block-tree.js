/** @import { Block } from "../types.js" */
/** @import { Parts } from "../editor.js" */
import { groupBy } from "../model/groups.js";
import { levelsOf, outlineOrder, TOP } from "../model/nesting.js";
import { element } from "./dom.js";
import { icon } from "./icons.js";

/**
 * The blocks as they lie in one another. The tree keeps the focus, and its current row is the selected block. Its keys
 * come through `commandFor`, since the editor hears every key before any element does.
 */
export class BlockTree {
  /** The ids of the blocks whose children are hidden. @type {Set<number>} */
  #folded = new Set();
  /** The rows that show, in order. @type {{block: Block, parent?: Block, hasChildren: boolean, row: HTMLElement}[]} */
  #shown = [];
  /** @type {unknown} */
  #drawnVerdict;
  /** @type {number | undefined} */
  #selectedId;
  #parts;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    const name = parts.texts("tree");
    this.element = element("div", { class: "mob-tree", role: "tree", tabindex: "0", "aria-label": name });
    this.element.addEventListener("click", ({ target, detail }) => {
      if (!parts.actions.ignoresClick(detail)) this.#click(/** @type {Element} */ (target));
    });
    parts.work.changed.keepDrawn(() => this.#draw());
  }

  /** @type {(key: string) => (() => void) | undefined} */
  commandFor(key) {
    const at = this.#shown.findIndex(({ block }) => block.id === this.#selectedId);
    const { block, parent, hasChildren } = this.#shown[at] ?? {};
    const goTo = (/** @type {Block | undefined} */ wanted) => wanted && this.#parts.actions.goToBlock(wanted);
    const goToRow = (/** @type {number} */ index) => goTo(this.#shown[index]?.block);
    const isOpen = block && hasChildren && !this.#folded.has(block.id);
    return {
      ArrowDown: () => goToRow(at + 1),
      ArrowUp: () => goToRow(Math.max(0, at - 1)),
      ArrowRight: () => (block && hasChildren && !isOpen ? this.#toggle(block) : isOpen && goToRow(at + 1)),
      ArrowLeft: () => (isOpen ? this.#toggle(block) : goTo(parent)),
      Home: () => goToRow(0),
      End: () => goToRow(this.#shown.length - 1),
      Enter: () => this.#parts.view.plane.focus({ preventScroll: true }),
    }[key];
  }

  /** @param {Element} target */
  #click(target) {
    const { block, hasChildren } = this.#shown.find(({ row }) => row.contains(target)) ?? {};
    if (block && hasChildren && target.closest(".mob-twisty")) this.#toggle(block);
    else if (block) this.#parts.actions.chooseBlock(block);
  }

  /** @param {Block} block */
  #toggle({ id }) {
    if (!this.#folded.delete(id)) this.#folded.add(id);
    this.#drawnVerdict = null;
    this.#draw();
  }

  #draw() {
    const { blocks, selected, verdict, nestedBlocks } = this.#parts.work;
    this.element.hidden = !nestedBlocks || !blocks.length;
    if (this.element.hidden) return;
    const isNewlySelected = selected?.id !== this.#selectedId;
    this.#selectedId = selected?.id;
    if (selected && isNewlySelected) {
      for (let at = verdict.parents[blocks.indexOf(selected)]; at !== TOP; at = verdict.parents[at]) {
        if (this.#folded.delete(blocks[at].id)) this.#drawnVerdict = null;
      }
    }
    if (this.#drawnVerdict !== verdict) this.#drawRows();
    this.element.removeAttribute("aria-activedescendant");
    for (const { block, row } of this.#shown) {
      row.setAttribute("aria-selected", String(block === selected));
      if (block !== selected) continue;
      this.element.setAttribute("aria-activedescendant", row.id);
      if (isNewlySelected) this.#scrollTo(row);
    }
  }

  /**
   * `scrollIntoView` would also scroll the panel from under the person's hand.
   * @param {HTMLElement} row
   */
  #scrollTo({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(offsetTop, Math.max(scrollTop, offsetTop + offsetHeight - clientHeight));
  }

  #drawRows() {
    const { work, texts } = this.#parts;
    const { blocks, states, verdict } = work;
    const { parents } = verdict;
    const [levels, children] = [levelsOf(parents), groupBy(parents.keys(), (index) => parents[index])];
    const places = new Map([...children.values()].flatMap((all) => all.map((index, place) => [index, place + 1])));
    const hiding = new Set();
    this.#shown = outlineOrder(parents).flatMap((index) => {
      const [block, count, isHidden] = [blocks[index], children.get(index)?.length, hiding.has(parents[index])];
      if (isHidden || this.#folded.has(block.id)) hiding.add(index);
      if (isHidden) return [];
      const label = work.labelNamed(block.label);
      const name = `${index + 1} ${label?.name ?? block.label ?? texts("no_label")}`;
      const state = states[index];
      const row = element(
        "div",
        {
          id: `mob-tree-${block.id}`,
          role: "treeitem",
          "data-state": state,
          "aria-level": String(levels[index]),
          "aria-posinset": String(places.get(index)),
          "aria-setsize": String(children.get(parents[index])?.length),
          ...(count && { "aria-expanded": String(!this.#folded.has(block.id)) }),
        },
        element("span", { class: "mob-twisty" }, ...(count ? [icon("fold")] : [])),
        element("span", { class: "mob-tree-name" }, name),
        ...(count ? [element("span", { class: "mob-muted" }, texts("tree_inside", { count }))] : []),
        icon(state),
        ...(state === "ok" ? [] : [element("span", { class: "mob-spoken" }, texts(`state_${state}`))]),
      );
      row.style.setProperty("--level", String(levels[index] - 1));
      row.style.setProperty("--label", label?.colour ?? null);
      return [{ block, parent: blocks[parents[index]], hasChildren: Boolean(count), row }];
    });
    this.element.replaceChildren(...this.#shown.map(({ row }) => row));
    this.#drawnVerdict = verdict;
  }
}
