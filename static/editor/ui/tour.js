/** @import { Parts } from "../editor.js" */
import { button, element, isTouchScreen } from "./dom.js";

/**
 * A card that walks through the editor. It blocks nothing, so people can try each step or ignore it.
 * @param {Parts} parts
 */
export function startTour({ root, texts, preferences, view, work }) {
  root.querySelector(".mob-tour")?.remove();
  const picking = isTouchScreen() ? ["tap", "stretch", "like"] : ["pick", "widen", "like"];
  if (work.nestedBlocks) picking.push("nest");
  const steps = [...(view.surface.childrenOf(null).length ? picking : []), "draw", "send"];
  const [title, text, progress] = [element("h2"), element("p"), element("span", { class: "mob-muted" })];
  const next = button("mob-button mob-primary", () => show(index + 1));
  const skip = button("mob-button", () => show(steps.length), texts("tour_skip"));
  const card = element(
    "section",
    { class: "mob-tour", "aria-label": texts("tour") },
    element("div", { "aria-live": "polite" }, title, text),
    element("div", { class: "mob-buttons" }, progress, skip, next),
  );
  let index = 0;

  /** @param {number} wanted */
  function show(wanted) {
    index = wanted;
    root.dataset.tour = steps[index] ?? "";
    if (index === steps.length) {
      card.remove();
      return view.plane.focus({ preventScroll: true });
    }
    const isLast = index === steps.length - 1;
    title.textContent = texts(`tour_${steps[index]}_title`);
    text.textContent = texts(`tour_${steps[index]}`);
    progress.textContent = `${index + 1} / ${steps.length}`;
    next.textContent = texts(isLast ? "tour_done" : "tour_next");
    skip.hidden = isLast;
  }

  show(0);
  // One press of Tab leads from the page to the card.
  root.querySelector(".mob-stage")?.after(card);
  preferences.set({ toured: true });
}
