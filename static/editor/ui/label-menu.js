/** @import { Parts } from "../editor.js" */
import { clamp } from "../model/geometry.js";
import { element } from "./dom.js";
import { labelChip } from "./palette.js";

/**
 * A right click, or a long touch, offers the labels beside the pointer.
 * @param {Parts} parts
 */
export function listenForLabelMenu({ view, picker, work, actions, texts, root }) {
  view.plane.addEventListener("contextmenu", (event) => {
    if (event.button === 2 || !picker.current) picker.hover(view.toPage(event));
    const { current, block } = picker;
    if (!current || (!block && actions.tool !== "add")) return;
    event.preventDefault();
    picker.choose(picker.index);
    const menu = element("dialog", { class: "mob-menu", "aria-label": texts("labels") });
    const choose = (/** @type {string} */ slug) => {
      menu.close();
      actions.label(slug);
    };
    menu.append(...work.labels.map((label) => labelChip(label, () => choose(label.slug))));
    menu.addEventListener("pointerdown", ({ target }) => target === menu && menu.close());
    menu.addEventListener("contextmenu", (again) => again.preventDefault());
    menu.addEventListener("close", () => menu.remove());
    root.append(menu);
    menu.showModal();
    menu.style.left = `${clamp(event.clientX + 4, 0, innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${clamp(event.clientY + 4, 0, innerHeight - menu.offsetHeight)}px`;
  });
}
