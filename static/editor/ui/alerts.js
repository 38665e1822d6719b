/** @import { Problem } from "../types.js" */
/** @import { Parts } from "../editor.js" */
import { describeProblem } from "../texts.js";
import { button, element, refill } from "./dom.js";
import { icon } from "./icons.js";

const MOST_SHOWN = 50;

/**
 * What the rules say. Each alert leads to its block.
 * @param {Parts} parts
 */
export function createAlerts({ work, actions, texts }) {
  const count = element("span", { class: "mob-count" });
  const list = element("ul", { class: "mob-alerts" });

  /** @type {(problem: Problem, state: string) => HTMLElement} */
  function row(problem, state) {
    const content = [icon(state), element("span", {}, describeProblem(problem, texts))];
    const [block, other] = [work.blocks[problem.block ?? -1], work.blocks[problem.other ?? -1]];
    const body = block
      ? button("mob-alert", () => actions.goToBlock(block), ...content)
      : element("div", { class: "mob-alert" }, ...content);
    const item = element("li", { "data-state": state }, body);
    if (other && problem.wording !== "same_box") {
      const { trims, apply } = actions.remedyFor(block, other);
      item.append(button("mob-button mob-remedy", apply, texts("trim", { block: work.blocks.indexOf(trims) + 1 })));
    }
    return item;
  }

  function draw() {
    const { errors, warnings } = work.verdict;
    section.hidden = !work.blocks.length;
    count.textContent = String(errors.length + warnings.length);
    const rows = [
      ...errors.slice(0, MOST_SHOWN).map((problem) => row(problem, "error")),
      ...warnings.slice(0, MOST_SHOWN).map((problem) => row(problem, "warning")),
    ];
    refill(list, rows.length ? rows : [row({ code: "none" }, "ok")]);
  }

  const section = element("section", {}, element("h2", {}, texts("alerts"), count), list);
  work.changed.keepDrawn(draw);
  return section;
}
