/** @import { Parts } from "../editor.js" */
import { GREATEST_BLOCKS } from "../model/granularity.js";
import { button, element } from "./dom.js";

/**
 * @param {Parts} parts
 * @param {boolean} isFixed
 */
export function createGranularityControl({ work, texts }, isFixed) {
  const most = String(GREATEST_BLOCKS.length - 1);
  const slider = element("input", { type: "range", min: "0", max: most, "aria-label": texts("granularity") });
  const value = element("span", { class: "mob-count" });
  const meaning = element("p", { class: "mob-muted" });
  const suggestion = button("mob-button mob-suggestion", () => work.commit({ granularity: work.suggestedGranularity }));
  slider.hidden = isFixed;
  slider.addEventListener("input", () => work.commit({ granularity: slider.valueAsNumber }, "granularity"));

  function draw() {
    const { granularity, suggestedGranularity } = work;
    slider.value = value.textContent = String(granularity);
    const limited = work.nestedBlocks ? "granularity_most_top" : "granularity_most";
    const key = granularity ? limited : "granularity_any";
    const allowed = texts(key, { most: GREATEST_BLOCKS[granularity] });
    const why = isFixed ? texts("granularity_fixed") : texts("granularity_meaning");
    meaning.textContent = `${why} ${allowed}`;
    suggestion.hidden = isFixed || !work.blocks.length || suggestedGranularity === granularity;
    suggestion.textContent = texts("granularity_suggested", { granularity: suggestedGranularity });
  }

  work.changed.keepDrawn(draw);
  return element("section", {}, element("h2", {}, texts("granularity"), value), slider, meaning, suggestion);
}
