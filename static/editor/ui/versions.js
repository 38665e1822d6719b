/** The choice between drafts and sent work that differ, and what sending does to the earlier work. */

/** @import { Choice } from "../drafts.js" */
/** @import { Parts } from "../editor.js" */
import { openDialog } from "./dialog.js";
import { button, element, place, refill } from "./dom.js";

/**
 * Closing it changes nothing.
 * @param {Parts} parts
 */
export function showChoices(parts) {
  const { root, texts, drafts, delivery } = parts;
  const { choices } = drafts;
  if (!choices.length || root.querySelector(".mob-choices")) return;
  const cards = choices.map((choice) =>
    createCard(parts, choice, () => {
      dialog.close();
      delivery.choose(choice);
    }),
  );
  const dialog = openDialog(root, texts, texts("choose_title"), [
    element("p", {}, texts(choices.some(({ isSent }) => isSent) ? "choose_sent_since" : "choose_drafts")),
    element("ul", { class: "mob-choices" }, ...cards),
    element("p", { class: "mob-muted" }, texts("choose_effect")),
    element("div", { class: "mob-buttons" }, button("mob-button", () => dialog.close(), texts("choose_later"))),
  ]);
  dialog.classList.toggle("mob-wide", choices.length > 2);
}

/** @type {(parts: Parts, choice: Choice, onChoose: () => void) => HTMLElement} */
function createCard(parts, choice, onChoose) {
  const { texts } = parts;
  const when = choice.time
    ? new Date(choice.time).toLocaleString(texts("locale"), { dateStyle: "medium", timeStyle: "medium" })
    : texts("choice_no_time");
  const title = texts(choice.isSent ? "choice_sent" : "choice_draft");
  const size = texts("choice_size", { count: choice.blocks.length, granularity: choice.granularity });
  const choose = button("mob-button mob-primary", onChoose, texts("choose"));
  choose.setAttribute("aria-label", `${texts("choose")}: ${title}, ${when}, ${size}`);
  const shown = choice.isOpen ? [element("span", { class: "mob-count" }, texts("choice_open"))] : [];
  return element(
    "li",
    {},
    createPicture(parts, choice),
    element("h3", {}, title, ...shown),
    element("p", { class: "mob-muted" }, when),
    element("p", { class: "mob-muted" }, size),
    choose,
  );
}

/** @type {(parts: Parts, choice: Choice) => HTMLElement} */
function createPicture({ work, view: { surface } }, { blocks }) {
  const page = surface.size();
  const picture = element("div", { class: "mob-choice-picture", "aria-hidden": "true" });
  picture.style.aspectRatio = `${page.width} / ${page.height}`;
  if (surface.picture) picture.append(element("img", { src: surface.picture, alt: "", decoding: "async" }));
  for (const block of blocks) {
    const mark = picture.appendChild(place(element("div"), block, page));
    mark.style.color = work.labelNamed(block.label ?? null)?.colour ?? "";
  }
  return picture;
}

/**
 * For the information panel.
 * @param {Parts} parts
 */
export function createVersionControls(parts) {
  const { work, drafts, texts } = parts;
  const compare = button("mob-button mob-primary", () => showChoices(parts), texts("compare_versions"));
  const box = element("input", { type: "checkbox" });
  const [keep, effect] = [element("span"), element("p", { class: "mob-muted", role: "status" })];
  const tick = element("label", { class: "mob-keep-level" }, box, keep);
  const reopeners = element("div", { class: "mob-reopeners" });
  const section = element("section", { class: "mob-versions" }, compare, effect, tick, reopeners);
  box.addEventListener("change", () => {
    drafts.setAddsLevel(box.checked);
    // The labels' keys are dead while a field has the focus.
    if (!box.matches(":focus-visible")) parts.view.plane.focus({ preventScroll: true });
  });

  function draw() {
    const earlier = drafts.otherLevel;
    compare.hidden = !drafts.choices.length;
    tick.hidden = effect.hidden = !earlier;
    section.hidden = compare.hidden && !drafts.sent.length;
    box.checked = drafts.addsLevel;
    if (earlier) {
      const levels = { granularity: earlier.granularity };
      keep.textContent = texts("keep_level");
      effect.textContent = drafts.addsLevel ? texts("level_stays", levels) : texts("level_replaced", levels);
    }
    const offers = drafts.sent.map((sent) =>
      button("mob-button", () => drafts.reopen(sent), texts("reopen", { granularity: sent.granularity })),
    );
    refill(reopeners, offers);
  }

  work.edited.listen(draw);
  drafts.changed.keepDrawn(draw);
  return section;
}
