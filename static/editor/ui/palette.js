/** @import { Label } from "../types.js" */
/** @import { Parts } from "../editor.js" */
import { button, element } from "./dom.js";

/** @type {(label: Label, onClick: () => void) => HTMLButtonElement} */
export function labelChip(label, onClick) {
  const key = element("kbd", { "aria-hidden": "true" }, label.key);
  const chip = button("mob-chip", onClick, ...(label.key ? [key] : []), label.name);
  chip.title = label.description;
  if (label.key) chip.setAttribute("aria-keyshortcuts", label.key);
  chip.style.setProperty("--label", label.colour);
  return chip;
}

/**
 * The labels on offer, each with its key.
 * @param {Parts} parts
 */
export function createPalette({ work, actions, texts }) {
  const palette = element("div", { class: "mob-palette", role: "group", "aria-label": texts("labels") });
  /** @type {Label[]} */
  let shown = [];

  function draw() {
    if (shown !== work.labels) {
      shown = work.labels;
      palette.replaceChildren(...shown.map((label) => labelChip(label, () => actions.label(label.slug))));
    }
    const chosen = work.selected?.label;
    shown.forEach(({ slug }, index) => palette.children[index].setAttribute("aria-pressed", String(slug === chosen)));
  }

  work.changed.keepDrawn(draw);
  return palette;
}
