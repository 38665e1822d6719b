/** @import { Parts } from "../editor.js" */
import { onPage } from "../model/geometry.js";
import { element, place, pointOn } from "./dom.js";

/**
 * The whole page in small, with the blocks and the part in sight. Keys have their own ways to get about.
 * @param {Parts} parts
 */
export function createMinimap({ work, view }) {
  const { surface } = view;
  const blocks = element("div");
  const seen = element("div", { class: "mob-minimap-seen" });
  const map = element("div", { class: "mob-minimap-page" }, blocks, seen);
  if (surface.picture) map.prepend(element("img", { src: surface.picture, alt: "", decoding: "async" }));

  function drawBlocks() {
    const page = surface.size();
    map.style.aspectRatio = `${page.width} / ${page.height}`;
    const marks = work.blocks.map((block, index) =>
      place(element("div", { class: "mob-minimap-block", "data-state": work.states[index] }), block, page),
    );
    blocks.replaceChildren(...marks);
  }

  /** @param {PointerEvent} event */
  function goTo(event) {
    if (map.hasPointerCapture(event.pointerId)) view.centreOn(pointOn(map, event, surface.size()));
  }

  const drawSeen = () => place(seen, onPage(surface.viewport(), surface.size()), surface.size());
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    goTo(event);
  });
  map.addEventListener("pointermove", goTo);
  work.changed.keepDrawn(drawBlocks);
  view.changed.keepDrawn(drawSeen);
  return element("div", { class: "mob-minimap", "aria-hidden": "true" }, map);
}
