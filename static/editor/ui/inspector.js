/** @import { Block } from "../types.js" */
/** @import { Parts } from "../editor.js" */
import { area, hasArea, onPage } from "../model/geometry.js";
import { ownGranularity } from "../model/granularity.js";
import { element, iconButton } from "./dom.js";

const SIDES = /** @type {const} */ (["x", "y", "width", "height"]);
const EXCERPT_LENGTH = 200;

/**
 * The selected block's box, which can be typed, and what it holds.
 * @param {Parts} parts
 */
export function createInspector({ work, texts }) {
  const title = element("span");
  const remove = iconButton("delete", texts("delete_selected"), () => work.selected && work.remove(work.selected));
  const facts = element("dl", { class: "mob-facts" });
  const path = element("p", { class: "mob-path" });
  const excerpt = element("p", { class: "mob-excerpt" });
  /** The field being typed in, and the block as it was before. @type {{side: string, block: Block, run: string} | null} */
  let typing = null;
  let runs = 0;
  // Every keystroke counts at once, so that nothing typed is lost by sending or leaving.
  const inputs = SIDES.map((side) => {
    const input = element("input", { type: "number", min: "0" });
    input.addEventListener("input", () => {
      const block = work.selected;
      if (!block) return;
      if (typing?.side !== side || typing.block.id !== block.id) typing = { side, block, run: `typing ${++runs}` };
      const rect = onPage({ ...typing.block, [side]: input.valueAsNumber }, work.surface.size());
      work.reshape(block, hasArea(rect) ? rect : typing.block, typing.run);
    });
    input.addEventListener("blur", () => {
      typing = null;
      draw();
    });
    return input;
  });
  const fields = SIDES.map((side, index) => element("label", {}, texts(`side_${side}`), inputs[index]));
  const box = element("div", { class: "mob-sides" }, ...fields);
  const heading = element("h2", {}, title, remove);
  const section = element("section", { class: "mob-inspector" }, heading, box, facts, path, excerpt);

  function draw() {
    const block = work.selected;
    section.hidden = !block;
    if (!block) return;
    const page = work.surface.size();
    const label = work.labelNamed(block.label)?.name ?? block.label ?? texts("no_label");
    title.textContent = texts("selected", { block: work.blocks.indexOf(block) + 1, label });
    SIDES.forEach((side, index) => {
      if (typing?.side !== side || typing.block.id !== block.id) inputs[index].value = String(block[side]);
    });
    const content = work.surface.contentOf?.(block);
    const values = {
      share: `${((area(block) / area(page)) * 100).toFixed(1)}%`,
      granularity: ownGranularity(block, page),
      ...(content && {
        elements: content.elements,
        // Some data sets give no texts, and "0 words" would be false.
        ...(content.text && { words: content.text.split(/\s+/).length }),
        links: content.links,
        images: content.images,
      }),
    };
    const pairs = Object.entries(values).map(([name, value]) =>
      element("div", {}, element("dt", {}, texts(`fact_${name}`)), element("dd", {}, String(value))),
    );
    facts.replaceChildren(...pairs);
    path.textContent = content?.path ?? "";
    excerpt.textContent = content?.text.slice(0, EXCERPT_LENGTH) ?? "";
  }

  work.changed.keepDrawn(draw);
  return section;
}
