/** @import { Parts } from "../editor.js" */
import { createAlerts } from "./alerts.js";
import { button, element, iconButton } from "./dom.js";
import { createGranularityControl } from "./granularity-control.js";
import { createInspector } from "./inspector.js";

/**
 * The information panel.
 * @param {Parts} parts
 * @param {HTMLElement} tree
 * @param {HTMLElement} slot The host's own controls.
 * @param {boolean} fixedGranularity
 */
export function createPanel(parts, tree, slot, fixedGranularity) {
  const { texts, ui } = parts;
  const close = iconButton("close", texts("close_panel"), () => ui.togglePanel());
  return element(
    "section",
    { class: "mob-panel", "aria-label": texts("panel") },
    createSummary(parts, close, tree),
    slot,
    createGranularityControl(parts, fixedGranularity),
    createAlerts(parts),
    createInspector(parts),
  );
}

/** @type {(parts: Parts, close: HTMLElement, tree: HTMLElement) => HTMLElement} */
function createSummary({ work, delivery, texts }, close, tree) {
  const count = element("span", { class: "mob-count" });
  const inner = element("p", { class: "mob-muted" });
  const bar = element("div");
  const covered = element("span");
  const status = element("span");
  const clear = button("mob-link", () => work.commit({ blocks: [] }), texts("clear"));

  function draw() {
    const percent = Math.floor(work.verdict.coverage * 100);
    const innerCount = work.blocks.length - work.topLevel.length;
    count.textContent = String(work.blocks.length - innerCount);
    inner.hidden = !work.nestedBlocks;
    inner.textContent = innerCount ? texts("inner_count", { count: innerCount }) : texts("nest_hint");
    bar.style.width = `${percent}%`;
    covered.textContent = texts("coverage", { percent });
    status.textContent = delivery.status === "untouched" ? "" : texts(`status_${delivery.status}`);
    clear.hidden = !work.blocks.length;
  }

  work.changed.listen(draw);
  delivery.changed.keepDrawn(draw);
  return element(
    "section",
    {},
    element("h2", {}, texts("blocks"), count, close),
    element("div", { class: "mob-meter" }, bar),
    element("p", { class: "mob-muted" }, covered),
    inner,
    tree,
    element("p", { class: "mob-muted mob-status" }, status, clear),
  );
}
