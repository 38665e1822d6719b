/** @import { Parts } from "../editor.js" */
import { button, element, iconButton, isTouchScreen, refill } from "./dom.js";

/**
 * The toolbox's top line: the steps from the page down to the pointer, or what the tool in hand expects.
 * @param {Parts} parts
 */
export function createBreadcrumb({ picker, actions, work, texts }) {
  const trail = element("div", { class: "mob-trail", role: "group", "aria-label": texts("breadcrumb") });
  const widen = iconButton("widen", texts("widen"), () => actions.goToStep(picker.index + 1), "↑");
  const narrow = iconButton("narrow", texts("narrow"), () => actions.goToStep(picker.index - 1), "↓");

  function hint() {
    if (actions.firstId) return texts(`hint_${actions.tool}_second`);
    if (actions.tool !== "add") return texts(`hint_${actions.tool}`);
    if (!work.surface.childrenOf(null).length) return texts("hint_draw");
    return isTouchScreen() ? texts("hint_add_touch") : texts("hint_add");
  }

  function draw() {
    const steps = actions.tool === "add" && picker.steps.some((step) => step.name) ? picker.steps : [];
    widen.disabled = picker.index >= steps.length - 1;
    narrow.disabled = !steps.length || picker.index === 0;
    if (!steps.length) return trail.replaceChildren(element("span", { class: "mob-hint" }, hint()));
    const crumbs = steps.map((step, index) => {
      const crumb = button("mob-crumb", () => actions.goToStep(index), step.name || texts("block"));
      crumb.setAttribute("aria-current", String(index === picker.index));
      return crumb;
    });
    // The row runs backwards, so that the narrow end stays in sight with no scrolling.
    refill(trail, crumbs);
    if (picker.index > 2) crumbs[picker.index].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  picker.changed.listen(draw);
  actions.toolChanged.keepDrawn(draw);
  actions.toolChanged.listen(() => actions.notices.announce(hint()));
  return element("div", { class: "mob-breadcrumb" }, trail, widen, narrow);
}
