/** At an end of the page, no scrolling clears what the toolbox covers. There the toolbox goes to the other edge. */

/** @import { Parts } from "../editor.js" */
import { bottom, overlapDepth } from "../model/geometry.js";

/** @type {(toolbox: HTMLElement, parts: Parts) => void} */
export function dodgeAtPageEnds(toolbox, { view }) {
  const { surface, plane } = view;
  let lastY = surface.viewport().y;

  /** @param {number} direction */
  function isAtEnd(direction) {
    const seen = surface.viewport();
    return surface.isAtEnd?.(direction) ?? (direction < 0 ? seen.y : surface.size().height - bottom(seen)) < 1;
  }

  /** @param {number} direction In which the person scrolls, or tries to. */
  function dodge(direction) {
    if (!direction) return;
    const isStuck = isAtEnd(direction);
    if (toolbox.dataset.dodge) delete toolbox.dataset.dodge;
    if (!isStuck) return;
    const box = toolbox.getBoundingClientRect();
    const isAtThatEnd = (box.y + box.height / 2 >= innerHeight / 2 ? 1 : -1) === direction;
    if (!isAtThatEnd || overlapDepth(box, plane.getBoundingClientRect()) <= 0) return;
    toolbox.dataset.dodge = direction > 0 ? "top" : "bottom";
  }

  view.changed.listen(() => {
    const { y } = surface.viewport();
    dodge(Math.sign(y - lastY));
    lastY = y;
  });
  // A page that fits the window has nothing to scroll.
  plane.addEventListener(
    "wheel",
    ({ deltaY, altKey, shiftKey, ctrlKey, metaKey }) => {
      if (!(altKey || shiftKey || ctrlKey || metaKey)) dodge(Math.sign(deltaY));
    },
    { passive: true },
  );
}
